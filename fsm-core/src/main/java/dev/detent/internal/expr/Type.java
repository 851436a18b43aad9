package dev.detent.internal.expr;

/** The type of a field or an expression. In Java, its values are Long, BigDecimal, Boolean, String and List. */
public enum Type {
    INT("an int"),
    DECIMAL("a decimal"),
    BOOL("a bool"),
    STRING("a string"),
    /** A list of strings. */
    LIST("a list");

    private final String phrase;

    Type(String phrase) {
        this.phrase = phrase;
    }

    /** Returns the name of the type with its article, such as "an int", for use in a message. */
    public String phrase() {
        return phrase;
    }

    public boolean isNumeric() {
        return this == INT || this == DECIMAL;
    }

    /** Returns whether values of this type are stored as a {@code long}. */
    public boolean isPrimitive() {
        return this == INT || this == BOOL;
    }
}
