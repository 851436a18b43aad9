package dev.detent.async;

import static java.util.Objects.requireNonNull;

import dev.detent.Outcome;
import dev.detent.internal.step.Interpreter;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One call, from when it is posted until its future completes. Its slot has it {@link #begin}, resumes its step as
 * often as that suspends, and then has it {@link #report} and {@link #answer}.
 *
 * @param <R> what the caller gets
 */
abstract class Envelope<S, E, C, R> extends Mailbox.Item<Envelope<S, E, C, ?>> {
    final ReplyFuture<R> reply = new ReplyFuture<>();

    /** When the step began, if steps are timed. */
    long began;

    @Nullable
    Outcome<S, E> outcome;

    @Nullable
    Throwable failure;

    /** Whether the call makes an instance, and so needs its id to be free. */
    boolean opens() {
        return false;
    }

    /** Does the work that may fail. */
    void begin(InstanceCell<S, E, C> cell) {}

    /** Goes on with a step that was suspended. */
    void resume(InstanceCell<S, E, C> cell) {
        outcome = cell.instance().resume();
    }

    /** Tells the log, the meters and the listeners of the outcome or the failure, if this is a step. */
    void report(InstanceCell<S, E, C> cell) {}

    /** Completes the future of a call that has not failed. */
    abstract void answer(InstanceCell<S, E, C> cell);

    /** Makes the id's instance. */
    abstract static class Creation<S, E, C, R> extends Envelope<S, E, C, R> {
        private final Supplier<Interpreter<S, E, C>> instance;

        Creation(Supplier<Interpreter<S, E, C>> instance) {
            this.instance = instance;
        }

        @Override
        final boolean opens() {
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

    /** Resumes or restores. */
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

    /** Waits for a state. Its future outlives its turn. */
    static final class StateWait<S, E, C> extends Envelope<S, E, C, Void> {
        final S state;

        StateWait(S state) {
            this.state = state;
        }

        @Override
        void answer(InstanceCell<S, E, C> cell) {
            cell.watch(this);
        }
    }
}
