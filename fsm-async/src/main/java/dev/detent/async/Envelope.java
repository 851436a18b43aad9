package dev.detent.async;

import static java.util.Objects.requireNonNull;

import dev.detent.Outcome;
import dev.detent.internal.step.Interpreter;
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

    /** When the step began, if steps are timed. */
    long began;

    @Nullable
    Outcome<S, E> outcome;

    @Nullable
    Throwable failure;

    /** Returns whether the call creates an instance, and so needs its id to be free. */
    boolean createsInstance() {
        return false;
    }

    /** Runs the part of the call that may fail. */
    void begin(InstanceCell<S, E, C> cell) {}

    /** Continues a step that was suspended. */
    void resume(InstanceCell<S, E, C> cell) {
        outcome = cell.instance().resume();
    }

    /** Reports the outcome or the failure to the log, the meters and the listeners, if this call is a step. */
    void report(InstanceCell<S, E, C> cell) {}

    /** Completes the future of a call that has not failed. */
    abstract void answer(InstanceCell<S, E, C> cell);

    /** A call that creates the id's instance. */
    abstract static class Creation<S, E, C, R> extends Envelope<S, E, C, R> {
        private final Supplier<Interpreter<S, E, C>> instance;

        Creation(Supplier<Interpreter<S, E, C>> instance) {
            this.instance = instance;
        }

        @Override
        final boolean createsInstance() {
            return true;
        }

        @Override
        void begin(InstanceCell<S, E, C> cell) {
            cell.attach(instance.get());
        }
    }

    static final class Start<S, E, C> extends Creation<S, E, C, Outcome.Applied<S, E>> {
        Start(Supplier<Interpreter<S, E, C>> instance) {
            super(instance);
        }

        @Override
        void begin(InstanceCell<S, E, C> cell) {
            super.begin(cell);
            outcome = cell.instance().start();
        }

        @Override
        void report(InstanceCell<S, E, C> cell) {
            if (failure == null) {
                cell.reporter().started(cell.instance(), (Outcome.Applied<S, E>) requireNonNull(outcome), began);
            } else if (cell.hasInstance()) {
                Interpreter<S, E, C> unstarted = cell.instance();
                cell.release();
                cell.reporter().failed(unstarted, null, failure);
            } else {
                cell.reporter().failedToStart(cell.id, failure);
            }
        }

        @Override
        void answer(InstanceCell<S, E, C> cell) {
            reply.complete((Outcome.Applied<S, E>) requireNonNull(outcome));
        }
    }

    /** A call that resumes an instance in a state, or restores one from a snapshot. */
    static final class Restore<S, E, C> extends Creation<S, E, C, Void> {
        Restore(Supplier<Interpreter<S, E, C>> instance) {
            super(instance);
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
        final S state;

        StateWait(S state) {
            this.state = state;
        }

        @Override
        void answer(InstanceCell<S, E, C> cell) {
            cell.addStateWaiter(this);
        }
    }
}
