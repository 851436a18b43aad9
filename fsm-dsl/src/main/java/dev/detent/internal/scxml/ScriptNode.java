package dev.detent.internal.scxml;

import java.util.List;

/**
 * A node in the syntax tree of an ECMAScript expression.
 *
 * @param text a literal as it was written, a name with any dots in it, or an operator
 * @param depth the number of nodes on the longest path down from this one
 */
record ScriptNode(Kind kind, String text, List<ScriptNode> operands, int depth) {
    /** The forms of expression. A chain of {@code &&}, or of {@code ||}, is one node. */
    enum Kind {
        NUMBER,
        STRING,
        NAME,
        CALL,
        UNARY,
        BINARY,
        CONDITIONAL
    }

    ScriptNode operand(int index) {
        return operands.get(index);
    }

    boolean is(Kind wanted, String wantedText) {
        return kind == wanted && text.equals(wantedText);
    }
}
