package dev.detent.model;

/** The place at which a part of a workflow was written. {@code toString()} gives the form {@code order.yaml:21:5}. */
public interface SourcePosition {
    /** Returns the name of the YAML or SCXML file, or of the Java file that called the builder. */
    String file();

    /** Returns the line number, counting from 1, or 0 if the line is unknown. */
    int line();

    /** Returns the column in code points, counting from 1, or 0 for a Java call site. */
    int column();
}
