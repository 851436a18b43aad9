package dev.detent.internal.diagnostic;

import java.util.Optional;

/** The text of a definition, kept so that a finding can show its line. */
public final class Source {
    private final String name;
    private final String text;
    private final int firstLine;

    public Source(String name, String text) {
        this(name, text, 1);
    }

    /** For a text that stands on a later line of its file: an expression in a Java call. */
    public Source(String name, String text, int firstLine) {
        this.name = name;
        this.text = text;
        this.firstLine = firstLine;
    }

    public String name() {
        return name;
    }

    public String text() {
        return text;
    }

    /** The line with this number. Linear in the text, which is fine for a bounded list of findings. */
    Optional<String> line(int number) {
        return number < firstLine
                ? Optional.empty()
                : text.lines().skip((long) number - firstLine).findFirst();
    }
}
