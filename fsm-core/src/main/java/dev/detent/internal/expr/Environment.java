package dev.detent.internal.expr;

import org.jspecify.annotations.Nullable;

/** What a running expression reads. A class, so that the reads are plain loads. */
public class Environment {
    /** Replaced whole by each {@code set}, and never changed in place. */
    protected Slots dataSlots = Slots.NONE;

    /** Filled anew for each event that has payload fields. */
    protected Slots eventSlots = Slots.NONE;

    protected @Nullable Object contextObject;

    private @Nullable JavaAnswers answers;

    /** Begins a selection or a {@code set}, in which Java is asked afresh. */
    public final void forgetAnswers() {
        if (answers != null) {
            answers.clear();
        }
    }

    final JavaAnswers answers() {
        if (answers == null) {
            answers = new JavaAnswers();
        }
        return answers;
    }

    /** Returns an environment with the same values, whose data can be replaced without touching this one. */
    public final Environment copyOfValues() {
        Environment copy = new Environment();
        copy.dataSlots = dataSlots;
        copy.eventSlots = eventSlots;
        copy.contextObject = contextObject;
        return copy;
    }

    /** Returns slots for a {@code set} to write into. */
    public final Slots copyOfData() {
        return dataSlots.copy();
    }

    public final void replaceData(Slots next) {
        dataSlots = next;
    }

    protected Slots readEvent() {
        return eventSlots;
    }
}
