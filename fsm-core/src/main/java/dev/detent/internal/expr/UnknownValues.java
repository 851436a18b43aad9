package dev.detent.internal.expr;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.diagnostic.Trace;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the strings that are compared with a field, or assigned to it, and that the field does not allow. */
final class UnknownValues {
    private final ParsedExpression parsed;
    private final Findings findings;

    /** The field that describes the items of each macro around the present expression, if that is known. */
    private final List<Optional<Field>> items = new ArrayList<>();

    private boolean hasReported;

    private UnknownValues(ParsedExpression parsed, Findings findings) {
        this.parsed = parsed;
        this.findings = findings;
    }

    /** Returns whether the expression has no such string, after reporting each that it has. */
    static boolean check(ParsedExpression parsed, Expr expr, Optional<Field> target, Findings findings) {
        UnknownValues values = new UnknownValues(parsed, findings);
        target.ifPresent(field -> values.checkConstants(field, expr));
        values.visit(expr);
        return !values.hasReported;
    }

    private void visit(Expr expr) {
        if (!(expr instanceof Expr.Apply apply)) {
            return;
        }
        if (apply.operator().isMacro()) {
            visit(apply.operand(0));
            items.add(fieldOf(apply.operand(0)).flatMap(UnknownValues::itemOf));
            visit(apply.operand(1));
            items.remove(items.size() - 1);
            return;
        }
        if (EnumSet.of(
                        Expr.Operator.EQUAL,
                        Expr.Operator.LESS,
                        Expr.Operator.GREATER,
                        Expr.Operator.ONE_OF,
                        Expr.Operator.IN,
                        Expr.Operator.SUBTRACT)
                .contains(apply.operator())) {
            compare(
                    apply.operand(0),
                    apply.operands().subList(1, apply.operands().size()));
        }
        for (Expr operand : apply.operands()) {
            visit(operand);
        }
    }

    private void compare(Expr first, List<Expr> others) {
        Optional<Field> own = fieldOf(first);
        for (Expr other : others) {
            own.ifPresent(field -> checkConstants(field, other));
            fieldOf(other).filter(field -> others.size() == 1).ifPresent(field -> checkConstants(field, first));
        }
    }

    /** Returns the declared field whose values the expression has, if there is one. */
    private Optional<Field> fieldOf(Expr expr) {
        if (expr instanceof Expr.Read read) {
            return Optional.of(read.field());
        }
        if (expr instanceof Expr.Item item) {
            return items.get(item.level());
        }
        if (!(expr instanceof Expr.Apply apply)) {
            return Optional.empty();
        }
        return switch (apply.operator()) {
            case FILTER, SORT_BY -> fieldOf(apply.operand(0));
            case INDEX -> fieldOf(apply.operand(0)).flatMap(UnknownValues::itemOf);
            case SELECT ->
                fieldOf(apply.operand(0)).stream()
                        .flatMap(owner -> owner.parts().stream())
                        .filter(part -> part.name().equals(((Expr.Literal) apply.operand(1)).value()))
                        .findFirst();
            default -> Optional.empty();
        };
    }

    private static Optional<Field> itemOf(Field list) {
        return list.parts().stream().findFirst().map(item -> item.withName(list.name()));
    }

    private void checkConstants(Field field, Expr value) {
        Field single = field.type().is(Type.Kind.LIST) ? itemOf(field).orElse(field) : field;
        if (!single.allowed().isEmpty()) {
            stringsOf(value).filter(text -> !single.allowed().contains(text)).forEach(text -> report(single, text));
        }
    }

    /** Returns the constant strings that the expression's value can be or contain. */
    private static Stream<String> stringsOf(Expr expr) {
        if (expr instanceof Expr.Literal literal) {
            return (literal.value() instanceof List<?> list ? list.stream() : Stream.of(literal.value()))
                    .filter(String.class::isInstance)
                    .map(String.class::cast);
        }
        if (!(expr instanceof Expr.Apply apply)) {
            return Stream.empty();
        }
        boolean passesOn = apply.operator() == Expr.Operator.CHOOSE
                || apply.operator() == Expr.Operator.LIST
                || (apply.operator() == Expr.Operator.ADD && apply.type().is(Type.Kind.LIST));
        return passesOn ? apply.operands().stream().flatMap(UnknownValues::stringsOf) : Stream.empty();
    }

    private void report(Field field, String text) {
        hasReported = true;
        findings.add(
                DiagnosticCode.UNKNOWN_VALUE,
                nodeOf(parsed.tree(), text).map(parsed::placeOf).orElse(parsed.place()),
                quote(field.name()) + " cannot be " + quote(text),
                () -> NameSuggester.help(text, field.allowed(), "allowed values"),
                () -> Trace.NONE);
    }

    private static Optional<SyntaxNode> nodeOf(SyntaxNode node, String text) {
        return node.kind() == SyntaxNode.Kind.STRING
                ? Optional.of(node)
                        .filter(string -> string.text().length() == text.length() + 2
                                && string.text().startsWith(text, 1))
                : node.children().stream()
                        .flatMap(child -> nodeOf(child, text).stream())
                        .findFirst();
    }
}
