package dev.detent;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An error, a warning or a note about a definition. {@code toString()} renders the diagnostic for a terminal, with the
 * source line.
 */
public interface Diagnostic {
    /** How serious a diagnostic is. An error stops compilation, a warning is logged, and a note does neither. */
    enum Severity {
        ERROR,
        WARNING,
        NOTE
    }

    Severity severity();

    /** Returns the kind of diagnostic, such as {@code unknown-state}. */
    String code();

    String message();

    /** Returns the name of the YAML file, or of the Java file that called the builder. */
    String file();

    /** Returns the line number, counting from 1, or 0 if the line is unknown. */
    int line();

    /** Returns the column in code points, counting from 1, or 0 for a Java call site. */
    int column();

    /** Returns advice on how to fix the problem. */
    String help();

    /**
     * Returns the shortest run that shows the problem. The run has no steps if the problem shows without any, or if no
     * run applies. The run for a violated rule includes all the values that it needs, and has been replayed.
     */
    Run run();

    /** Returns whether {@link #run()} has all the steps and values with which a simulation shows the problem. */
    boolean isReplayable();

    /** Returns the values of the accessors by name. Jackson writes this map as the JSON. */
    @JsonValue
    default Map<String, @Nullable Object> toMap() {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        values.put("severity", severity().name().toLowerCase(Locale.ROOT));
        values.put("code", code());
        values.put("message", message());
        values.put("file", file());
        values.put("line", line());
        values.put("column", column());
        values.put("help", help());
        values.put("run", run().toMap());
        return values;
    }
}
