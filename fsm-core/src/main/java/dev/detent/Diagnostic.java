package dev.detent;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One finding about a definition. {@code toString()} renders it for a terminal, with the source line. */
public interface Diagnostic {
    /** An error stops compilation; a warning is logged; a note is neither. */
    enum Severity {
        ERROR,
        WARNING,
        NOTE
    }

    Severity severity();

    /** The kind of finding, such as {@code unknown-state}. */
    String code();

    String message();

    /** The YAML file, or the Java file that called the builder. */
    String file();

    /** From 1; 0 if unknown. */
    int line();

    /** From 1, in code points; 0 for a Java call site. */
    int column();

    /** What to do about it. */
    String help();

    /**
     * The shortest run that shows the finding; it has no steps if it takes none, or none apply. That of a violated rule
     * has all the values that it needs, and has been replayed.
     */
    Run run();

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
