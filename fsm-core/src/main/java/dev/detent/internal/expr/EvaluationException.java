package dev.detent.internal.expr;

import static dev.detent.internal.diagnostic.MessageText.quote;

import org.jspecify.annotations.Nullable;

/** Thrown when an expression has no value, for a reason other than its arithmetic. It fails a step in the same way. */
public final class EvaluationException extends ArithmeticException {
    private static final long serialVersionUID = 1L;

    private final boolean isForAbsentValue;

    public EvaluationException(String message) {
        this(message, false);
    }

    private EvaluationException(String message, boolean isForAbsentValue) {
        super(message);
        this.isForAbsentValue = isForAbsentValue;
    }

    /**
     * Returns the value of an optional field or component.
     *
     * @throws EvaluationException if there is none
     */
    public static Object requirePresent(@Nullable Object value, String name) {
        if (value == null || Field.NO_VALUE.equals(value)) {
            throw new EvaluationException(quote(name) + " has no value; test it with has() first", true);
        }
        return value;
    }

    /** Returns whether the expression read an optional field or component that has no value. */
    public boolean isForAbsentValue() {
        return isForAbsentValue;
    }

    @Override
    @SuppressWarnings("OverrideThrowableToString") // A failed step quotes its cause, and this class is internal.
    public String toString() {
        return String.valueOf(getMessage());
    }
}
