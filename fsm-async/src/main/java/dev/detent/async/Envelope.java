package dev.detent.async;

import dev.detent.Outcome;
import dev.detent.internal.driver.StateWaiter;
import dev.detent.internal.step.Interpreter;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One call, from when it is posted until its future completes. The instance's cell calls {@link #begin}, then
 * {@link #resume} each time that the step has been suspended, and finally {@link #report} and {@link #answer}.
 *
 * @param <R> the result that the caller gets
 */
abstract class Envelope<S, E, C, R> extends Mailbox.Item<Envelope<S, E, C, ?>> {
    final ReplyFuture<R> reply = new ReplyFuture<>();

    @Nullable
    Outcome<S, E> outcome;

    @Nullable
    Throwable failure;

    /** How often {@link StallDetector} has found this call running. Only the alarm thread uses this field. */
    byte samples;

    /** Returns whether the call creates an instance, and so needs its id to be free. */
    boolean createsInstance() {
        return false;
    }

    /** Returns whether the new instance takes the place of one with its id that has finished. */
    boolean replacesFinished() {
        return false;
    }

    /**
     * Returns whether the runtime itself has made the call, so that neither the mailbox nor the executor may refuse it.
     */
    boolean isInternal() {
        return false;
    }

    /** Runs the part of the call that may fail. */
    void begin(InstanceCell<S, E, C> cell) {}

    /** Returns what the envelope waits for after it has paused its cell. */
    CompletableFuture<?> pause() {
        return CompletableFuture.completedFuture(null);
    }

    /** Continues a step that was suspended. */
    void resume(InstanceCell<S, E, C> cell) {}

    /** Reports the outcome or the failure to the log, the meters and the listeners, if this call is a step. */
    void report(InstanceCell<S, E, C> cell) {}

    /** Completes the future of a call that has not failed. */
    abstract void answer(InstanceCell<S, E, C> cell);

    /**
     * A call that resumes an instance in a state, restores one from a snapshot, or adds a child that is yet to start.
     */
    static final class Restore<S, E, C> extends Envelope<S, E, C, Void> {
        private final Supplier<Interpreter<S, E, C>> instance;
        private final boolean isChild;

        Restore(Supplier<Interpreter<S, E, C>> instance, boolean isChild) {
            this.isChild = isChild;
            this.instance = instance;
        }

        @Override
        boolean createsInstance() {
            return true;
        }

        @Override
        void begin(InstanceCell<S, E, C> cell) {
            cell.attach(instance.get());
            if (isChild) {
                cell.scheduler().adopted();
            }
        }

        @Override
        boolean replacesFinished() {
            return isChild;
        }

        @Override
        boolean isInternal() {
            return isChild;
        }

        @Override
        void answer(InstanceCell<S, E, C> cell) {
            reply.complete(null);
        }
    }

    static final class Query<S, E, C, R> extends Envelope<S, E, C, R> {
        private final Function<InstanceCell<S, E, C>, R> question;
        private @Nullable R answer;

        Query(Function<InstanceCell<S, E, C>, R> question) {
            this.question = question;
        }

        @Override
        void begin(InstanceCell<S, E, C> cell) {
            answer = question.apply(cell);
        }

        @Override
        void answer(InstanceCell<S, E, C> cell) {
            reply.complete(answer);
        }
    }

    /** A call that waits for a state. Its future may complete after the call has left the mailbox. */
    static final class StateWait<S, E, C> extends Envelope<S, E, C, Void> {
        private final S state;

        StateWait(S state) {
            this.state = state;
        }

        @Override
        void answer(InstanceCell<S, E, C> cell) {
            cell.addStateWaiter(new StateWaiter<>(state, reply));
        }
    }
}
