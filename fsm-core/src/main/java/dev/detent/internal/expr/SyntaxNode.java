package dev.detent.internal.expr;

import java.util.List;

/**
 * An expression as it was parsed, before names and types are known.
 *
 * @param text the operator, the name, or the literal as it was typed
 * @param offset where it starts in the expression's text
 * @param end where it ends
 */
public record SyntaxNode(Kind kind, String text, List<SyntaxNode> children, int offset, int end, int depth) {
    /** What a node is. */
    public enum Kind {
        INT,
        DECIMAL,
        STRING,
        NAME,
        /** {@code child.text} */
        SELECT,
        /** {@code text(children)}; {@code x.size()} is read as {@code size(x)}. */
        CALL,
        JAVA_GUARD,
        LIST,
        /** With one, two or three children; {@code &&} and {@code ||} may have more. */
        OPERATOR,
        /** Punctuation, or the arguments gathered so far. Never in a finished tree. */
        PART
    }
}
