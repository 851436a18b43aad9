package dev.detent.internal.expr;

/** Text that was written in YAML without quotes. The text takes the type of the field to which it is given. */
public record UntypedText(String text) {
    @Override
    public String toString() {
        return text;
    }
}
