package dev.detent;

import java.util.List;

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

    /** The shortest steps from the start that show the finding; empty if it takes none, or none apply. */
    List<String> trace();

    /**
     * The same steps, with the values that they need. Those of a violated rule are complete, and have been replayed.
     */
    Run run();
}
