package dev.detent.internal.diagnostic;

import java.util.Optional;

/** The text of a definition, kept so that a finding can show its line. */
public final class Source {
    private final String name;
    private final String text;

    public Source(String name, String text) {
        this.name = name;
        this.text = text;
    }

    public String name() {
        return name;
    }

    public String text() {
        return text;
    }

    /** The line with this number, counting from 1. Linear in the text, which is fine for a bounded list of findings. */
    Optional<String> line(int number) {
        return number < 1 ? Optional.empty() : text.lines().skip(number - 1L).findFirst();
    }
}
