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
abstract class Letter<S, E, C, R> extends Mailbox.Item<Letter<S, E, C, ?>> {
    final Reply<R> reply = new Reply<>();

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
    void begin(Slot<S, E, C> slot) {}

    /** Goes on with a step that was suspended. */
    void resume(Slot<S, E, C> slot) {
        outcome = slot.instance().resume();
    }

    /** Tells the log, the meters and the listeners of the outcome or the failure, if this is a step. */
    void report(Slot<S, E, C> slot) {}

    /** Completes the future of a call that has not failed. */
    abstract void answer(Slot<S, E, C> slot);

    /** Makes the id's instance. */
    abstract static class Opening<S, E, C, R> extends Letter<S, E, C, R> {
        private final Supplier<Interpreter<S, E, C>> instance;

        Opening(Supplier<Interpreter<S, E, C>> instance) {
            this.instance = instance;
        }

        @Override
        final boolean opens() {
            return true;
        }

        @Override
        void begin(Slot<S, E, C> slot) {
            slot.hold(instance.get());
        }
    }

    static final class Start<S, E, C> extends Opening<S, E, C, Outcome.Applied<S, E>> {
        Start(Supplier<Interpreter<S, E, C>> instance) {
            super(instance);
        }

        @Override
        void begin(Slot<S, E, C> slot) {
            super.begin(slot);
            outcome = slot.instance().start();
        }

        @Override
        void report(Slot<S, E, C> slot) {
            if (failure == null) {
                slot.reporter().started(slot.instance(), (Outcome.Applied<S, E>) requireNonNull(outcome), began);
            } else if (slot.holdsInstance()) {
                Interpreter<S, E, C> unstarted = slot.instance();
                slot.release();
                slot.reporter().failed(unstarted, null, failure);
            } else {
                slot.reporter().failedToStart(slot.id, failure);
            }
        }

        @Override
        void answer(Slot<S, E, C> slot) {
            reply.complete((Outcome.Applied<S, E>) requireNonNull(outcome));
        }
    }

    /** Resumes or restores. */
    static final class TakeUp<S, E, C> extends Opening<S, E, C, Void> {
        TakeUp(Supplier<Interpreter<S, E, C>> instance) {
            super(instance);
        }

        @Override
        void answer(Slot<S, E, C> slot) {
            reply.complete(null);
        }
    }

    static final class Question<S, E, C, R> extends Letter<S, E, C, R> {
        private final Function<Slot<S, E, C>, R> question;
        private @Nullable R answer;

        Question(Function<Slot<S, E, C>, R> question) {
            this.question = question;
        }

        @Override
        void begin(Slot<S, E, C> slot) {
            answer = question.apply(slot);
        }

        @Override
        void answer(Slot<S, E, C> slot) {
            reply.complete(answer);
        }
    }

    /** Waits for a state. Its future outlives its turn. */
    static final class Watch<S, E, C> extends Letter<S, E, C, Void> {
        final S state;

        Watch(S state) {
            this.state = state;
        }

        @Override
        void answer(Slot<S, E, C> slot) {
            slot.watch(this);
        }
    }
}
