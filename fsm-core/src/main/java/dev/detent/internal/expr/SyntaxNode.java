package dev.detent.internal.expr;

import java.util.List;

/**
 * An expression as it was parsed, before names and types are known.
 *
 * @param text the operator, the name, or the literal as it was typed
 * @param offset the position in the expression's text at which the node starts
 * @param end the position just after the node's last character
 */
public record SyntaxNode(Kind kind, String text, List<SyntaxNode> children, int offset, int end, int depth) {
    /** The kinds of node. */
    public enum Kind {
        INT,
        DECIMAL,
        STRING,
        NAME,
        /** A field selection, written {@code child.text}. */
        SELECT,
        /**
         * A function call, written {@code text(children)}. The method call {@code x.size()} is read as {@code size(x)}.
         */
        CALL,
        JAVA_GUARD,
        LIST,
        /** An operator with one, two or three children. The operators {@code &&} and {@code ||} may have more. */
        OPERATOR,
        /** Punctuation, or the arguments that have been parsed so far. A finished tree never contains such a node. */
        PART
    }
}
