package dev.detent.internal.diagnostic;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The text of a definition, kept so that a finding can show its line. */
public final class SourceText {
    private final String name;
    private final String text;
    private final int firstLine;

    /**
     * The limits under which the text was read from a file; null if the text is not in a file that the command can
     * open.
     */
    private final @Nullable Limits fileLimits;

    /**
     * The line index, built on first use. Several threads may each build one, which is harmless because an index is
     * immutable.
     */
    private @Nullable LineIndex lines;

    public SourceText(String name, String text) {
        this(name, text, 1);
    }

    /** Creates a source whose text starts on a later line of its file, such as an expression in a Java call. */
    public SourceText(String name, String text, int firstLine) {
        this(name, text, firstLine, null);
    }

    private SourceText(String name, String text, int firstLine, @Nullable Limits fileLimits) {
        this.name = name;
        this.text = text;
        this.firstLine = firstLine;
        this.fileLimits = fileLimits;
    }

    /** Returns the source of a file that the command can open by this path, and load under these limits. */
    public static SourceText ofFile(String path, String text, Limits limits) {
        return new SourceText(path, text, 1, limits);
    }

    /** Returns the shell command that replays the trace on this source, or nothing if the source is not a file. */
    Optional<String> commandFor(Trace trace) {
        return Optional.ofNullable(fileLimits).map(limits -> trace.command(name, limits));
    }

    public String name() {
        return name;
    }

    public String text() {
        return text;
    }

    /** Returns the span of the given length that starts at this char offset. */
    public SourceSpan place(int offset, int length) {
        return new SourceSpan(this, firstLine + lines().indexOf(offset), lines().columnOf(offset), length);
    }

    /**
     * Returns the span of the character nearest to a line number and a char position within that line. Both count from
     * 1.
     */
    public SourceSpan nearest(int line, int chars) {
        int index = Math.min(Math.max(line - firstLine, 0), lines().count() - 1);
        return place(Math.min(lines().start(index) + Math.max(chars, 1) - 1, lines().end(index)), 1);
    }

    /**
     * Returns the line with this number, or nothing if there is no such line. A line break at the end of the text does
     * not start another line.
     */
    Optional<String> line(int number) {
        int index = number - firstLine;
        return index < 0 || index >= lines().count() || lines().start(index) == text.length()
                ? Optional.empty()
                : Optional.of(text.substring(lines().start(index), lines().end(index)));
    }

    private LineIndex lines() {
        LineIndex known = lines;
        if (known == null) {
            known = new LineIndex(text);
            lines = known;
        }
        return known;
    }
}
