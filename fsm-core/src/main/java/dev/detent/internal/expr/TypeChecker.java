package dev.detent.internal.expr;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.stream.Collectors.joining;

import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.expr.Expr.Literal;
import dev.detent.internal.expr.Expr.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the names in a parsed expression and checks its types. A private method returns null for a subexpression
 * whose error has been reported, and no further error is reported for the operators that contain that subexpression.
 */
public final class TypeChecker {
    private final ParsedExpression parsed;
    private final FieldScope scope;
    private final Findings findings;

    private TypeChecker(ParsedExpression parsed, FieldScope scope, Findings findings) {
        this.parsed = parsed;
        this.scope = scope;
        this.findings = findings;
    }

    /**
     * Returns the checked expression with the wanted type, or empty after reporting why the check failed.
     *
     * @param role the phrase by which a message refers to the expression, such as "a guard"
     */
    public static Optional<Expr> check(
            ParsedExpression parsed, Type wanted, String role, FieldScope scope, Findings findings) {
        TypeChecker checker = new TypeChecker(parsed, scope, findings);
        Expr expr = checker.check(parsed.tree());
        if (expr == null) {
            return Optional.empty();
        }
        Expr widened = wanted == Type.DECIMAL ? OperatorTypes.promote(expr) : expr;
        if (widened.type() != wanted) {
            String help = wanted == Type.BOOL ? "compare it with something" : "give it " + wanted.phrase();
            checker.report(
                    DiagnosticCode.TYPE_MISMATCH,
                    parsed.tree(),
                    role + " must be " + wanted.phrase() + ", but this is "
                            + expr.type().phrase(),
                    help);
            return Optional.empty();
        }
        return Optional.of(widened);
    }

    /** Returns the checked expression, whatever its type is, or empty after reporting why the check failed. */
    public static Optional<Expr> check(ParsedExpression parsed, FieldScope scope, Findings findings) {
        return Optional.ofNullable(new TypeChecker(parsed, scope, findings).check(parsed.tree()));
    }

    private @Nullable Expr check(SyntaxNode node) {
        return switch (node.kind()) {
            case INT, DECIMAL -> number(node, node.text(), node.kind());
            case STRING -> string(node);
            case NAME -> name(node);
            case SELECT -> select(node);
            case JAVA_GUARD -> new Expr.JavaGuard(node.text());
            case CALL -> call(node);
            case LIST -> apply(node, "[]", node.children());
            case OPERATOR, PART -> operator(node);
        };
    }

    private @Nullable Expr number(SyntaxNode node, String text, SyntaxNode.Kind kind) {
        Type type = kind == SyntaxNode.Kind.INT ? Type.INT : Type.DECIMAL;
        Object value = ValueConversion.convert(new UntypedText(text), type);
        if (value == null) {
            String help = type == Type.INT
                    ? "an int has 64 bits; add .0 to make it a decimal"
                    : "a decimal has at most " + ValueConversion.MAX_DIGITS + " digits on each side";
            return report(DiagnosticCode.TYPE_MISMATCH, node, "this number does not fit in " + type.phrase(), help);
        }
        return new Literal(type, value);
    }

    private @Nullable Expr string(SyntaxNode node) {
        return StringLiterals.read(node.text())
                .<Expr>map(text -> new Literal(Type.STRING, text))
                .orElseGet(() -> report(
                        DiagnosticCode.SYNTAX,
                        node,
                        "this string has an unknown escape",
                        "the escapes are \\\\ \\\" \\' \\n \\r \\t and \\uXXXX"));
    }

    private @Nullable Expr name(SyntaxNode node) {
        return switch (node.text()) {
            case "true", "false" -> new Literal(Type.BOOL, Boolean.valueOf(node.text()));
            default -> read(node, Origin.DATA);
        };
    }

    private @Nullable Expr select(SyntaxNode node) {
        SyntaxNode owner = node.children().get(0);
        return switch (owner.kind() == SyntaxNode.Kind.NAME ? owner.text() : "") {
            case "event" -> read(node, Origin.EVENT);
            case "context" -> read(node, Origin.CONTEXT);
            default ->
                report(
                        DiagnosticCode.UNKNOWN_FIELD,
                        node,
                        "only 'event' and 'context' have fields",
                        "a data field is read by its name alone");
        };
    }

    private @Nullable Expr read(SyntaxNode node, Origin origin) {
        String written = FieldScope.written(origin, node.text());
        Optional<Expr.Read> found = scope.find(origin, node.text());
        if (found.isEmpty() && !scope.faulty().contains(written)) {
            findings.add(
                    DiagnosticCode.UNKNOWN_FIELD,
                    parsed.placeOf(node),
                    "unknown field " + quote(written),
                    () -> scope.help(origin, node.text()),
                    () -> Trace.NONE);
        }
        return found.orElse(null);
    }

    private @Nullable Expr call(SyntaxNode node) {
        if (node.text().equals("active")) {
            return active(node);
        }
        if (!node.text().equals("size")) {
            return report(
                    DiagnosticCode.UNSUPPORTED,
                    node,
                    "there is no function " + quote(node.text()),
                    NameSuggester.nearest(node.text(), List.of("size", "active"))
                            .map(NameSuggester::didYouMean)
                            .orElse("the functions are size() and active(); a Java guard takes no arguments"));
        }
        return node.children().size() == 1
                ? apply(node, "size", node.children())
                : report(
                        DiagnosticCode.TYPE_MISMATCH,
                        node,
                        "size() takes one argument, but is given "
                                + node.children().size(),
                        "give it one string or list, as in size(names) or names.size()");
    }

    private @Nullable Expr active(SyntaxNode node) {
        SyntaxNode name = node.children().get(0);
        if (node.children().size() > 1 || name.kind() != SyntaxNode.Kind.STRING) {
            return report(
                    DiagnosticCode.TYPE_MISMATCH,
                    node,
                    "active() takes the name of one state, in quotes",
                    "write it as active(\"" + (name.kind() == SyntaxNode.Kind.NAME ? name.text() : "Paid") + "\")");
        }
        int state = string(name) instanceof Literal text
                ? scope.states().resolve((String) text.value(), parsed.placeOf(name))
                : -1;
        return state < 0 ? null : new Expr.Active(state);
    }

    private @Nullable Expr operator(SyntaxNode node) {
        SyntaxNode last = node.children().get(node.children().size() - 1);
        // The minus sign is parsed with the digits, because the smallest int has no positive counterpart to negate.
        if (node.text().equals("-") && node.children().size() == 1 && last.kind() == SyntaxNode.Kind.INT) {
            return number(node, "-" + last.text(), last.kind());
        }
        if (node.text().equals("in") && last.kind() == SyntaxNode.Kind.LIST) {
            return apply(
                    node,
                    "in []",
                    Stream.concat(Stream.of(node.children().get(0)), last.children().stream())
                            .toList());
        }
        return apply(node, node.text(), node.children());
    }

    private @Nullable Expr apply(SyntaxNode node, String symbol, List<SyntaxNode> children) {
        List<Expr> operands = new ArrayList<>();
        for (SyntaxNode child : children) {
            Expr operand = check(child);
            if (operand != null) {
                operands.add(operand);
            }
        }
        if (operands.size() < children.size()) {
            return null;
        }
        Expr applied = OperatorTypes.apply(symbol, operands);
        if (applied != null) {
            return applied;
        }
        int culprit = OperatorTypes.firstMistypedOperand(symbol, operands);
        String types = culprit >= 0
                ? operands.get(culprit).type().phrase()
                : operands.stream()
                        .skip(symbol.equals("?:") ? 1 : 0)
                        .map(operand -> operand.type().phrase())
                        .distinct()
                        .collect(joining(" and "));
        String what = symbol.equals("[]") ? "a list" : quote(symbol.replace(" []", ""));
        return report(
                DiagnosticCode.TYPE_MISMATCH,
                culprit >= 0 ? children.get(culprit) : node,
                what + " cannot take " + types,
                OperatorTypes.help(symbol));
    }

    private @Nullable Expr report(DiagnosticCode code, SyntaxNode node, String message, String help) {
        findings.add(code, parsed.placeOf(node), message, help);
        return null;
    }
}
