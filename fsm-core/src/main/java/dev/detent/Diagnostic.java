package dev.detent;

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
}
