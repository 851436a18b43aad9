package dev.detent.async;

import dev.detent.Outcome;
import dev.detent.internal.step.Interpreter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A letter that may move the instance, and so must first let it take the steps that are due. Each of those is reported
 * by itself; if one fails, so does the letter.
 */
abstract class Input<S, E, C, R> extends Letter<S, E, C, R> {
    /** Read once, so that catching up ends. */
    private long now;

    private boolean catchingUp;

    /** Takes the letter's own step. */
    abstract @Nullable Outcome<S, E> step(Interpreter<S, E, C> instance);

    /** Hears of each step that was due. */
    void caughtUp(Outcome.Applied<S, E> step) {}

    @Nullable
    E event() {
        return null;
    }

    @Override
    void begin(Slot<S, E, C> slot) {
        if (slot.hasChores()) {
            now = slot.host.program.clock().millis();
            slot.chores().collect(now);
            catchingUp = true;
        }
        goOn(slot);
    }

    @Override
    final void resume(Slot<S, E, C> slot) {
        if (!catchingUp) {
            super.resume(slot);
        } else if (settle(slot, slot.instance().resume())) {
            goOn(slot);
        }
    }

    private void goOn(Slot<S, E, C> slot) {
        Interpreter<S, E, C> instance = slot.instance();
        while (catchingUp && instance.agenda().nextStep() <= now) {
            if (slot.isShut() || !settle(slot, instance.takeDue())) {
                return;
            }
        }
        catchingUp = false;
        outcome = step(instance);
    }

    /** Returns false if the due step is suspended. */
    private boolean settle(Slot<S, E, C> slot, Outcome.@Nullable Applied<S, E> step) {
        if (slot.instance().suspension() != null) {
            return false;
        }
        if (step != null && !slot.isShut()) {
            slot.reporter().settled(slot.instance(), step, began);
            caughtUp(step);
        }
        slot.chores().dueStepHeld();
        slot.chores().collect(now);
        slot.changed(step);
        began = slot.reporter().begin();
        return true;
    }

    @Override
    final void report(Slot<S, E, C> slot) {
        if (failure != null && catchingUp) {
            slot.chores().dueStepFailed();
            slot.reporter().failedDue(slot.instance(), failure);
        } else if (failure != null) {
            slot.reporter().failed(slot.instance(), event(), failure);
        } else if (outcome != null) {
            slot.reporter().settled(slot.instance(), outcome, began);
        }
    }

    static final class Send<S, E, C> extends Input<S, E, C, Outcome<S, E>> {
        private final E event;
        private final @Nullable Object payload;

        Send(E event, @Nullable Object payload) {
            this.event = event;
            this.payload = payload;
        }

        @Override
        E event() {
            return event;
        }

        @Override
        @Nullable
        Outcome<S, E> step(Interpreter<S, E, C> instance) {
            return instance.send(event, payload);
        }

        @Override
        void answer(Slot<S, E, C> slot) {
            reply.complete(outcome);
        }
    }

    static final class Advance<S, E, C> extends Input<S, E, C, List<Outcome.Applied<S, E>>> {
        private final List<Outcome.Applied<S, E>> steps = new ArrayList<>();

        @Override
        void caughtUp(Outcome.Applied<S, E> step) {
            steps.add(step);
        }

        @Override
        @Nullable
        Outcome<S, E> step(Interpreter<S, E, C> instance) {
            return instance.advance();
        }

        @Override
        void answer(Slot<S, E, C> slot) {
            if (outcome instanceof Outcome.Applied<S, E> step) {
                steps.add(step);
            }
            reply.complete(Collections.unmodifiableList(steps));
        }
    }

    /** From the runtime itself, when a deadline has come or an attempt has news. */
    static final class Wake<S, E, C> extends Input<S, E, C, Void> {
        private final @Nullable Errand<S, E, C> errand;

        Wake(@Nullable Errand<S, E, C> errand) {
            this.errand = errand;
        }

        @Override
        void begin(Slot<S, E, C> slot) {
            slot.chores().woken();
            Optional.ofNullable(errand).ifPresent(slot.chores()::adopt);
            super.begin(slot);
        }

        @Override
        @Nullable
        Outcome<S, E> step(Interpreter<S, E, C> instance) {
            return null;
        }

        @Override
        void answer(Slot<S, E, C> slot) {
            reply.complete(null);
        }
    }
}
