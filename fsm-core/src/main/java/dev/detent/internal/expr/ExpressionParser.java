package dev.detent.internal.expr;

import dev.detent.internal.expr.SyntaxNode.Kind;
import dev.detent.internal.syntax.CompiledGrammar;
import dev.detent.internal.syntax.Grammar;
import dev.detent.internal.syntax.Production;
import dev.detent.internal.syntax.Reducer;
import dev.detent.internal.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Parses an expression into a tree of {@link SyntaxNode}s. The grammar is a subset of CEL's. */
final class ExpressionParser implements Reducer<SyntaxNode> {
    /**
     * The depth of a tree may be at most this multiple of the limit on the nesting of brackets, because later passes
     * recurse over the tree.
     */
    private static final int OPERATORS_FOR_EACH_BRACKET = 4;

    /** The greatest depth of a tree, whatever the nesting limit is. A deeper tree could overflow a thread's stack. */
    static final int MAX_DEPTH = 600;

    static final List<String> MACROS = List.of("all", "exists", "filter", "map", "sortBy");

    private static final CompiledGrammar GRAMMAR = CompiledGrammar.of(Grammar.builder()
            .define("letter", "[A-Za-z_$]|[^\\u0000-\\u00A0\\u2018-\\u201F]")
            .define("exponent", "[eE][\\-+]?[0-9]+")
            .token("name", "{letter}({letter}|[0-9])*")
            .token("integer", "[0-9]+")
            .token("decimal", "[0-9]*\\.[0-9]+{exponent}?|[0-9]+{exponent}")
            .token("string", "\"([^\"\\\\\\n]|\\\\[^\\n])*\"|'([^'\\\\\\n]|\\\\[^\\n])*'")
            .skip("[ \\t\\r\\n\\u00A0]+")
            .rule("Expr", "Or", "Or ? Or : Expr")
            .rule("Or", "And", "Or || And")
            .rule("And", "Relation", "And && Relation")
            .rule("Relation", "Sum", "Relation Comparison Sum")
            .rule("Comparison", "==", "!=", "<", "<=", ">", ">=", "in")
            .rule("Sum", "Product", "Sum + Product", "Sum - Product")
            .rule("Product", "Unary", "Product * Unary", "Product / Unary", "Product % Unary")
            .rule("Unary", "Member", "! Unary", "- Unary")
            .rule(
                    "Member",
                    "Primary",
                    "Member . name",
                    "Member . name ( )",
                    "Member . name ( Items )",
                    "Member [ Expr ]")
            .rule(
                    "Primary",
                    "integer",
                    "decimal",
                    "string",
                    "name",
                    "( Expr )",
                    "name ( )",
                    "name ( Items )",
                    "[ ]",
                    "[ Items ]",
                    "{ Entries }")
            .rule("Items", "Expr", "Items , Expr")
            .rule("Entries", "Key : Expr", "Entries , Key : Expr")
            .rule("Key", "name", "string")
            .build());

    /** Thrown when an expression exceeds the limit on nesting. */
    static final class TooDeepException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        final int offset;

        TooDeepException(int offset) {
            this.offset = offset;
        }
    }

    private final Runnable eachToken;
    private final int nesting;
    private int openBrackets;

    private ExpressionParser(Runnable eachToken, int nesting) {
        this.eachToken = eachToken;
        this.nesting = nesting;
    }

    static SyntaxNode parse(String text, Runnable eachToken, int nesting) {
        return GRAMMAR.parse(text, new ExpressionParser(eachToken, nesting));
    }

    @Override
    public SyntaxNode token(Token token) {
        eachToken.run();
        switch (token.kind()) {
            case "(", "[", "{" -> openBrackets++;
            case ")", "]", "}" -> openBrackets--;
            default -> {}
        }
        if (openBrackets > nesting) {
            throw new TooDeepException(token.offset());
        }
        Kind kind = switch (token.kind()) {
            case "integer" -> Kind.INT;
            case "decimal" -> Kind.DECIMAL;
            case "string" -> Kind.STRING;
            case "name" -> Kind.NAME;
            default -> Kind.PART;
        };
        return new SyntaxNode(
                kind,
                token.text(),
                List.of(),
                token.offset(),
                token.offset() + token.text().length(),
                0);
    }

    @Override
    public SyntaxNode reduce(Production production, List<SyntaxNode> parts) {
        SyntaxNode first = parts.get(0);
        if (production.head().equals("Items")) {
            return parts.size() == 1 ? node(Kind.PART, "", new ArrayList<>(parts), parts) : extend(first, parts.get(2));
        }
        if (parts.size() == 1) {
            return first;
        }
        String second = parts.get(1).text();
        return switch (production.head()) {
            case "Expr" -> node(Kind.OPERATOR, "?:", List.of(first, parts.get(2), parts.get(4)), parts);
            case "Unary" -> node(Kind.OPERATOR, first.text(), List.of(parts.get(1)), parts);
            case "Member" -> member(parts);
            case "Primary" -> primary(parts);
            case "Entries" -> entries(parts);
            case "Or", "And" ->
                first.kind() == Kind.OPERATOR && first.text().equals(second)
                        ? extend(first, parts.get(2))
                        : node(Kind.OPERATOR, second, new ArrayList<>(List.of(first, parts.get(2))), parts);
            default -> node(Kind.OPERATOR, second, List.of(first, parts.get(2)), parts);
        };
    }

    /**
     * Builds the node for a field selection or a method call. A method is read as a function whose first argument is
     * the receiver, so that a diagnostic can name an unknown method.
     */
    private SyntaxNode member(List<SyntaxNode> parts) {
        if (parts.get(1).text().equals("[")) {
            return node(Kind.OPERATOR, OperatorTypes.INDEX, List.of(parts.get(0), parts.get(2)), parts);
        }
        String name = parts.get(2).text();
        List<SyntaxNode> operands = new ArrayList<>(List.of(parts.get(0)));
        operands.addAll(parts.get(parts.size() - 2).children());
        if (MACROS.contains(name) && operands.size() == 3 && operands.get(1).kind() == Kind.NAME) {
            String variable = operands.get(1).text();
            UnaryOperator<SyntaxNode> bind = use -> use.text().equals(variable) ? use.as(Kind.VARIABLE, variable) : use;
            operands.subList(1, 3).replaceAll(operand -> operand.withNames(bind));
            return node(Kind.MACRO, name, operands, parts);
        }
        return node(parts.size() == 3 ? Kind.SELECT : Kind.CALL, name, operands, parts);
    }

    /** Adds one component to those of a record. A key without quotes is not the name of a field. */
    private SyntaxNode entries(List<SyntaxNode> parts) {
        SyntaxNode written = parts.get(parts.size() - 3);
        SyntaxNode key = written.kind() == Kind.NAME ? written.as(Kind.STRING, '"' + written.text() + '"') : written;
        SyntaxNode before = parts.size() == 3 ? node(Kind.PART, "", new ArrayList<>(), parts) : parts.get(0);
        return extend(extend(before, key), parts.get(parts.size() - 1));
    }

    private SyntaxNode primary(List<SyntaxNode> parts) {
        SyntaxNode first = parts.get(0);
        SyntaxNode inner = parts.get(parts.size() - 2);
        if (first.kind() == Kind.NAME) {
            return node(
                    inner.children().isEmpty() ? Kind.JAVA_GUARD : Kind.CALL, first.text(), inner.children(), parts);
        }
        return first.text().equals("(")
                ? inner
                : node(first.text().equals("[") ? Kind.LIST : Kind.RECORD, "", inner.children(), parts);
    }

    /**
     * Appends an operand to a chain of operands in place, so that a long chain is neither a deep tree nor copied for
     * each operand.
     */
    private SyntaxNode extend(SyntaxNode chain, SyntaxNode next) {
        chain.children().add(next);
        return checked(new SyntaxNode(
                chain.kind(),
                chain.text(),
                chain.children(),
                chain.offset(),
                next.end(),
                Math.max(chain.depth(), next.depth() + 1)));
    }

    private SyntaxNode node(Kind kind, String text, List<SyntaxNode> children, List<SyntaxNode> parts) {
        int depth = 1 + children.stream().mapToInt(SyntaxNode::depth).max().orElse(0);
        return checked(new SyntaxNode(
                kind,
                text,
                children,
                parts.get(0).offset(),
                parts.get(parts.size() - 1).end(),
                depth));
    }

    private SyntaxNode checked(SyntaxNode node) {
        if (node.depth() > Math.min(MAX_DEPTH, (long) nesting * OPERATORS_FOR_EACH_BRACKET)) {
            throw new TooDeepException(node.offset());
        }
        return node;
    }
}
