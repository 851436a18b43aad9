package dev.detent.internal.expr;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** What a running expression reads. A class, so that the reads are plain loads. */
public class Environment {
    /** Replaced whole by each {@code set}, and never changed in place. */
    protected Slots dataSlots = Slots.NONE;

    /** Filled anew for each event that has payload fields. */
    protected Slots eventSlots = Slots.NONE;

    protected @Nullable Object contextObject;

    /** Two bits for each Java guard that a selection may mention twice: whether it was asked, and what it said. */
    private @Nullable BitSet answers;

    public final void forgetAnswers() {
        if (answers != null) {
            answers.clear();
        }
    }

    /** Asks the guard with this number, unless it has been asked since {@link #forgetAnswers()}. */
    public final boolean answer(int number, Evaluator.Test guard) throws Exception {
        if (answers == null) {
            answers = new BitSet();
        }
        BitSet known = answers;
        if (!known.get(2 * number)) {
            known.set(2 * number + 1, guard.in(this));
            known.set(2 * number);
        }
        return known.get(2 * number + 1);
    }

    protected Slots readEvent() {
        return eventSlots;
    }
}
