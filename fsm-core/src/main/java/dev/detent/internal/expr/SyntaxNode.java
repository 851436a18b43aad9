package dev.detent.internal.expr;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An expression as it was parsed, before names and types are known.
 *
 * @param text the operator, the name, or the literal as it was typed
 * @param offset the position in the expression's text at which the node starts
 * @param end the position just after the node's last character
 */
public record SyntaxNode(Kind kind, String text, List<SyntaxNode> children, int offset, int end, int depth) {
    /** Returns the origin if this node is {@code event.x} or {@code context.x}, and otherwise null. */
    Expr.@Nullable Origin selectedOrigin() {
        return switch (kind == Kind.SELECT && children.get(0).kind == Kind.NAME ? children.get(0).text : "") {
            case "event" -> Expr.Origin.EVENT;
            case "context" -> Expr.Origin.CONTEXT;
            default -> null;
        };
    }

    /** Returns this tree with each node of the kind {@link Kind#NAME} replaced. */
    SyntaxNode withNames(UnaryOperator<SyntaxNode> replacement) {
        if (kind == Kind.NAME) {
            return replacement.apply(this);
        }
        List<SyntaxNode> replaced = new ArrayList<>();
        children.forEach(child -> replaced.add(child.withNames(replacement)));
        return new SyntaxNode(kind, text, replaced, offset, end, depth);
    }

    /** Returns a node at the same place, with another kind and text. */
    SyntaxNode as(Kind newKind, String newText) {
        return new SyntaxNode(newKind, newText, children, offset, end, depth);
    }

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
        /**
         * A call of {@code all}, {@code exists}, {@code filter} or {@code map}: the list, the variable and the body.
         */
        MACRO,
        /** A use of the variable of a macro. */
        VARIABLE,
        LIST,
        /** A record, whose children are the name and then the value of each component. */
        RECORD,
        /** An operator with one, two or three children. The operators {@code &&} and {@code ||} may have more. */
        OPERATOR,
        /** Punctuation, or the arguments that have been parsed so far. A finished tree never contains such a node. */
        PART
    }
}
