package dev.detent.internal.expr;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.stream.Collectors.joining;

import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.expr.Expr.Literal;
import dev.detent.internal.expr.Expr.Operator;
import dev.detent.internal.expr.Expr.Origin;
import dev.detent.internal.time.Delay;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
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

    /** The names of the variables of the macros around the node that is being checked, outermost first. */
    private final List<String> variableNames = new ArrayList<>();

    private final List<Type> variableTypes = new ArrayList<>();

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
        return checkValue(parsed, Field.of(role, wanted), role, scope, findings);
    }

    /**
     * Returns the checked expression if the field can take its value, or empty after reporting why the check failed. An
     * optional field also takes {@code null}, and the absence of an optional value.
     */
    public static Optional<Expr> checkValue(
            ParsedExpression parsed, Field target, String role, FieldScope scope, Findings findings) {
        TypeChecker checker = new TypeChecker(parsed, scope, findings);
        Type wanted = target.type();
        Expr expr = target.optional() ? checker.optionalValue(parsed.tree(), wanted) : checker.check(parsed.tree());
        if (expr != null && !target.takes(expr.type())) {
            checker.report(
                    DiagnosticCode.TYPE_MISMATCH,
                    parsed.tree(),
                    role + " must be " + wanted.phrase() + ", but this is "
                            + expr.type().phrase(),
                    wanted.is(Type.Kind.BOOL)
                            ? "compare it with something"
                            : "give it " + wanted.phrase()
                                    + (wanted.isTemporal() ? "; a constant is written " + wanted + "(\"...\")" : ""));
            return Optional.empty();
        }
        return Optional.ofNullable(expr)
                .filter(value -> UnknownValues.check(parsed, value, Optional.of(target), findings))
                .map(value -> wanted.isNumeric() ? OperatorTypes.widen(value, wanted) : value);
    }

    /** Checks the value of a message's field, which is absent if the expression is an optional value that is absent. */
    public static Optional<Expr> checkPart(ParsedExpression parsed, FieldScope scope, Findings findings) {
        return check(parsed, scope, findings).map(OperatorTypes::orNoValue);
    }

    /** Returns the checked expression, whatever its type is, or empty after reporting why the check failed. */
    public static Optional<Expr> check(ParsedExpression parsed, FieldScope scope, Findings findings) {
        return Optional.ofNullable(new TypeChecker(parsed, scope, findings).check(parsed.tree()))
                .filter(value -> UnknownValues.check(parsed, value, Optional.empty(), findings));
    }

    private @Nullable Expr optionalValue(SyntaxNode node, Type wanted) {
        if (node.kind() == SyntaxNode.Kind.NAME && node.text().equals("null") && !scope.declares("null")) {
            return new Literal(wanted, Field.NO_VALUE);
        }
        if (node.kind() == SyntaxNode.Kind.OPERATOR && node.text().equals("?:")) {
            SyntaxNode condition = node.children().get(0);
            return apply(
                    node,
                    "?:",
                    node.children(),
                    part -> part.equals(condition) ? check(part) : optionalValue(part, wanted));
        }
        Expr value = check(node);
        return value == null ? null : OperatorTypes.orNoValue(value);
    }

    @Nullable
    Expr check(SyntaxNode node) {
        return switch (node.kind()) {
            case INT, DECIMAL -> number(node, node.text(), node.kind());
            case STRING -> string(node);
            case NAME -> name(node);
            case SELECT -> select(node);
            case JAVA_GUARD -> new Expr.JavaGuard(node.text());
            case CALL -> node.text().equals("active") ? active(node) : new FunctionChecker(this).call(node);
            case MACRO -> macro(node);
            case VARIABLE -> {
                int level = variableNames.lastIndexOf(node.text());
                yield new Expr.Item(level, variableTypes.get(level));
            }
            case RECORD -> record(node);
            case LIST -> apply(node, "[]", node.children());
            case OPERATOR, PART -> operator(node);
        };
    }

    private @Nullable Expr number(SyntaxNode node, String text, SyntaxNode.Kind kind) {
        Type type = kind == SyntaxNode.Kind.INT ? Type.INT : Type.DECIMAL;
        Object value = ValueConversion.convert(new UntypedText(text), type);
        if (value == null) {
            String help = type.is(Type.Kind.INT)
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
            case "now" -> scope.declares("now") ? read(node, Origin.DATA) : new Expr.Now();
            case "null" ->
                scope.declares("null")
                        ? read(node, Origin.DATA)
                        : report(
                                DiagnosticCode.TYPE_MISMATCH,
                                node,
                                "null can only be the value of a timer, or that to which an optional field is set",
                                "test an optional field with has(); the empty string is '\"\"'");
            default -> read(node, Origin.DATA);
        };
    }

    private @Nullable Expr select(SyntaxNode node) {
        Origin origin = node.selectedOrigin();
        if (origin != null) {
            return read(node, origin);
        }
        SyntaxNode written = node.children().get(0);
        boolean isUnknown = written.kind() == SyntaxNode.Kind.NAME && !scope.declares(written.text());
        Expr owner = isUnknown ? null : check(written);
        if (isUnknown || (owner != null && !owner.type().is(Type.Kind.RECORD))) {
            return report(
                    DiagnosticCode.UNKNOWN_FIELD,
                    node,
                    "only 'event', 'context' and records have fields",
                    owner != null && owner.type().is(Type.Kind.LIST)
                            ? "pick one item, as in list[0].x, or take them all with list.map(item, item.x)"
                            : "a data field is read by its name alone");
        }
        if (owner == null) {
            return null;
        }
        Type type = owner.type().components().get(node.text());
        return type == null
                ? report(
                        DiagnosticCode.UNKNOWN_FIELD,
                        node,
                        "the record has no field " + quote(node.text()),
                        NameSuggester.help(
                                node.text(), owner.type().components().keySet(), "fields"))
                : OperatorTypes.make(type, Operator.SELECT, List.of(owner, new Literal(Type.STRING, node.text())));
    }

    private @Nullable Expr record(SyntaxNode node) {
        Map<String, Field> components = new LinkedHashMap<>();
        List<Expr> operands = new ArrayList<>();
        for (int i = 0; i < node.children().size(); i += 2) {
            SyntaxNode key = node.children().get(i);
            Expr value = check(node.children().get(i + 1));
            if (!(string(key) instanceof Literal text) || value == null) {
                return null;
            }
            String name = (String) text.value();
            if (components.put(name, Field.computed(name, value.type(), value.mayBeAbsent(), false)) != null) {
                return report(DiagnosticCode.DUPLICATE_KEY, key, quote(name) + " is given twice", "remove one");
            }
            operands.addAll(List.of(text, OperatorTypes.orNoValue(value)));
        }
        return OperatorTypes.make(Type.recordOf(List.copyOf(components.values())), Operator.RECORD, operands);
    }

    private @Nullable Expr macro(SyntaxNode node) {
        Expr list = check(node.children().get(0));
        if (list == null || !list.type().is(Type.Kind.LIST)) {
            return list == null
                    ? null
                    : report(
                            DiagnosticCode.TYPE_MISMATCH,
                            node,
                            node.text() + "() cannot take " + list.type().phrase(),
                            "call it on a list");
        }
        variableNames.add(node.children().get(1).text());
        variableTypes.add(list.type().itemType());
        Expr body = check(node.children().get(2));
        variableNames.remove(variableNames.size() - 1);
        variableTypes.remove(variableTypes.size() - 1);
        return body == null ? null : new FunctionChecker(this).macro(node, list, body);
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
        Optional<Delay> months = FunctionChecker.monthsAddedBy(node);
        return months.isPresent()
                ? new FunctionChecker(this).addMonths(node, months.get())
                : apply(node, node.text(), node.children());
    }

    @Nullable
    Expr apply(SyntaxNode node, String symbol, List<SyntaxNode> children) {
        return apply(node, symbol, children, this::check);
    }

    private @Nullable Expr apply(
            SyntaxNode node,
            String symbol,
            List<SyntaxNode> children,
            Function<SyntaxNode, @Nullable Expr> checkOperand) {
        List<Expr> operands = new ArrayList<>();
        for (SyntaxNode child : children) {
            Expr operand = checkOperand.apply(child);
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
        String what = symbol.equals("[]")
                ? "a list"
                : symbol.equals(OperatorTypes.INDEX) ? "indexing" : quote(symbol.replace(" []", ""));
        return report(
                DiagnosticCode.TYPE_MISMATCH,
                culprit >= 0 ? children.get(culprit) : node,
                what + " cannot take " + types,
                differInRecords(operands)
                        ? "give the records the same fields; only a field that is declared optional can be left out"
                        : OperatorTypes.help(symbol));
    }

    /** Returns whether the operands have records with different fields, by themselves or as the items of lists. */
    private static boolean differInRecords(List<Expr> operands) {
        return operands.stream()
                        .map(Expr::type)
                        .map(type -> type.is(Type.Kind.LIST) ? type.itemType() : type)
                        .filter(type -> type.is(Type.Kind.RECORD))
                        .map(type -> type.components().keySet())
                        .distinct()
                        .count()
                > 1;
    }

    @Nullable
    Expr report(DiagnosticCode code, SyntaxNode node, String message, String help) {
        findings.add(code, parsed.placeOf(node), message, help);
        return null;
    }
}
