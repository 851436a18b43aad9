package dev.detent.internal.expr;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.expr.Expr.Literal;
import dev.detent.internal.expr.Expr.Operator;
import dev.detent.internal.time.Delay;
import dev.detent.internal.time.Durations;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the calls of the language's functions. As in {@link TypeChecker}, null means that an error was reported. */
final class FunctionChecker {
    private static final List<String> FUNCTIONS =
            List.of("size", "active", "has", "round", "sum", "min", "max", "timestamp", "duration");

    private final TypeChecker checker;

    FunctionChecker(TypeChecker checker) {
        this.checker = checker;
    }

    @Nullable
    Expr call(SyntaxNode node) {
        String name = node.text();
        int given = node.children().size();
        return switch (name) {
            case "size" ->
                given == 1
                        ? checker.apply(node, name, node.children())
                        : miscounted(
                                node, "one argument", "give it one string or list, as in size(names) or names.size()");
            case "sum" ->
                given == 1
                        ? checker.apply(node, name, node.children())
                        : miscounted(node, "one argument", "give it a list, as in sum(prices)");
            case "round" ->
                given == 2
                        ? checker.apply(node, name, node.children())
                        : miscounted(node, "two arguments", "give it the digits to keep, as in round(total, 2)");
            case "min", "max" -> checker.apply(node, name, node.children());
            case "has" -> given == 1 ? has(node) : miscounted(node, "one argument", "give it an optional field");
            case "timestamp" -> literal(node, Type.TIMESTAMP, "2026-03-01T09:30:00Z");
            case "duration" -> literal(node, Type.DURATION, "2h");
            default -> unknown(node);
        };
    }

    private @Nullable Expr unknown(SyntaxNode node) {
        String name = node.text();
        if (ExpressionParser.MACROS.contains(name)) {
            return checker.report(
                    DiagnosticCode.TYPE_MISMATCH,
                    node,
                    name + "() is called on a list, with a name for each item and an expression",
                    "write it as lines." + name + "(line, line.quantity > 0)");
        }
        List<String> known = Stream.concat(FUNCTIONS.stream(), ExpressionParser.MACROS.stream())
                .toList();
        return checker.report(
                DiagnosticCode.UNSUPPORTED,
                node,
                "there is no function " + quote(name),
                NameSuggester.nearest(name, known)
                        .map(NameSuggester::didYouMean)
                        .orElse("the functions are " + MessageText.list(known) + "; a Java guard takes no arguments"));
    }

    private @Nullable Expr miscounted(SyntaxNode node, String wanted, String help) {
        return mismatch(
                node,
                node.text() + "() takes " + wanted + ", but is given "
                        + node.children().size(),
                help);
    }

    private @Nullable Expr has(SyntaxNode node) {
        Expr value = checker.check(node.children().get(0));
        if (value == null || value.mayBeAbsent()) {
            return value == null ? null : OperatorTypes.has(value);
        }
        return mismatch(
                node.children().get(0),
                "has() tests an optional field, and this always has a value",
                "declare the field with 'optional: true', or remove the test");
    }

    private @Nullable Expr literal(SyntaxNode node, Type type, String example) {
        Optional<String> text = textOf(node);
        if (text.isEmpty()) {
            return mismatch(
                    node, node.text() + "() takes one text in quotes", "write it as " + type + "(\"" + example + "\")");
        }
        Object value = ValueConversion.convert(text.get(), type);
        if (value != null) {
            return new Literal(type, value);
        }
        return mismatch(
                node,
                "this " + TypeMismatch.explain(text.get(), type),
                Durations.hasMonths(text.get())
                        ? "months can be added to a timestamp directly, as in now + duration(\"1mo\")"
                        : "write it as " + type + "(\"" + example + "\")");
    }

    private static Optional<String> textOf(SyntaxNode call) {
        return Optional.of(call.children().get(0))
                .filter(argument -> call.children().size() == 1 && argument.kind() == SyntaxNode.Kind.STRING)
                .flatMap(argument -> StringLiterals.read(argument.text()));
    }

    /** Returns the delay if the operator adds or subtracts a {@code duration()} that has months. */
    static Optional<Delay> monthsAddedBy(SyntaxNode operator) {
        SyntaxNode last = operator.children().get(operator.children().size() - 1);
        boolean addsDuration = (operator.text().equals("+") || operator.text().equals("-"))
                && operator.children().size() == 2
                && last.kind() == SyntaxNode.Kind.CALL
                && last.text().equals("duration");
        return addsDuration
                ? textOf(last).filter(Durations::hasMonths).flatMap(Durations::parseDelay)
                : Optional.empty();
    }

    /** Checks an operator for which {@link #monthsAddedBy} has given the delay. */
    @Nullable
    Expr addMonths(SyntaxNode operator, Delay delay) {
        Expr start = checker.check(operator.children().get(0));
        if (start == null || !start.type().is(Type.Kind.TIMESTAMP)) {
            return start == null ? null : checker.check(operator.children().get(1));
        }
        Delay signed = delay.times(operator.text().equals("+") ? 1 : -1);
        Expr moved = OperatorTypes.make(
                Type.TIMESTAMP, Operator.ADD_MONTHS, List.of(start, new Literal(Type.INT, signed.months())));
        return OperatorTypes.make(
                Type.TIMESTAMP, Operator.ADD, List.of(moved, new Literal(Type.DURATION, signed.withoutMonths())));
    }

    /** Returns a macro whose list and body have been checked. */
    @Nullable
    Expr macro(SyntaxNode node, Expr list, Expr body) {
        if (node.text().equals("sortBy")) {
            return body.type().isOrdered()
                    ? OperatorTypes.make(list.type(), Operator.SORT_BY, List.of(list, body))
                    : mismatch(
                            node.children().get(2),
                            "the key of sortBy() must have an order, but this is "
                                    + body.type().phrase(),
                            "give it a number, a string, a timestamp or a duration");
        }
        Operator operator = Operator.valueOf(node.text().toUpperCase(Locale.ROOT));
        if (operator != Operator.MAP && !body.type().is(Type.Kind.BOOL)) {
            return mismatch(
                    node.children().get(2),
                    "the condition of " + node.text() + "() must be a bool, but this is "
                            + body.type().phrase(),
                    "compare it with something");
        }
        Type type = switch (operator) {
            case MAP -> Type.listOf(body.type());
            case FILTER -> list.type();
            default -> Type.BOOL;
        };
        return OperatorTypes.make(type, operator, List.of(list, body));
    }

    private @Nullable Expr mismatch(SyntaxNode node, String message, String help) {
        return checker.report(DiagnosticCode.TYPE_MISMATCH, node, message, help);
    }
}
