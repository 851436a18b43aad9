package dev.detent.internal.expr;

/** Text as it was typed in YAML, without quotes. It takes the type of the field that it is given to. */
public record UntypedText(String text) {
    @Override
    public String toString() {
        return text;
    }
}
