package dev.detent.internal.solver;

import static dev.detent.internal.solver.Formula.apply;

import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Type;
import dev.detent.internal.expr.ValueConversion;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Translates the expressions of one microstep. Whatever is not linear arithmetic or equality becomes a fresh variable,
 * and an evaluation that would fail has any value, so the terms cover every real evaluation.
 */
final class Terms {
    /** The term of a field's value, and the term that says whether it has one. */
    record Value(String term, String isPresent) {}

    /** The data as the operations so far have left it. A field that is not here is not followed. */
    final Map<Expr.Read, Value> data = new LinkedHashMap<>();

    private final Formula formula;
    private final Sorts sorts;
    private final Map<Expr.Read, Value> payload = new HashMap<>();

    /** The terms of what Java has answered, which it is asked only once in a selection or a {@code set}. */
    private final Map<Expr, Value> answers = new HashMap<>();

    Terms(Formula formula, Sorts sorts) {
        this.formula = formula;
        this.sorts = sorts;
    }

    void beginSelection() {
        payload.clear();
        answers.clear();
    }

    void beginSet() {
        answers.clear();
    }

    /** Returns a value of which nothing is known but that its field allows it. */
    Value anyValue(Expr.Read read, boolean isInput) {
        String term = formula.fresh(Sorts.of(read.type()), isInput ? read : null);
        formula.require(sorts.isAllowed(term, read.field()));
        return new Value(term, read.field().optional() ? formula.fresh(Sorts.BOOL, null) : "true");
    }

    /** Returns the value that an assignment gives, which may be the absence of one. */
    Value assigned(Expr expr) {
        if (expr instanceof Expr.Apply choice && choice.operator() == Expr.Operator.CHOOSE && expr.mayGiveNoValue()) {
            String condition = of(choice.operand(0));
            Value one = assigned(choice.operand(1));
            Value other = assigned(choice.operand(2));
            return new Value(
                    apply("ite", condition, one.term(), other.term()),
                    apply("ite", condition, one.isPresent(), other.isPresent()));
        }
        return expr.mayGiveNoValue() ? new Value(unknown(expr), "false") : new Value(of(expr), "true");
    }

    String of(Expr expr) {
        if (expr instanceof Expr.Literal literal) {
            return expr.mayGiveNoValue() ? unknown(expr) : sorts.constant(literal.value(), expr.type());
        }
        if (expr instanceof Expr.Read read) {
            return valueOf(read).term();
        }
        return expr instanceof Expr.Apply apply
                ? of(apply)
                : answers.computeIfAbsent(expr, asked -> new Value(unknown(asked), "true"))
                        .term();
    }

    private Value valueOf(Expr.Read read) {
        return switch (read.origin()) {
            case DATA -> Optional.ofNullable(data.get(read)).orElseGet(() -> anyValue(read, false));
            case EVENT -> payload.computeIfAbsent(read, own -> anyValue(own, true));
            case CONTEXT -> answers.computeIfAbsent(read, own -> anyValue(read, true));
        };
    }

    private String of(Expr.Apply apply) {
        return switch (apply.operator()) {
            case NOT -> function("not", apply);
            case AND -> function("and", apply);
            case OR -> function("or", apply);
            case CHOOSE -> function("ite", apply);
            case EQUAL, ONE_OF ->
                isOneOf(
                        apply.operand(0),
                        apply.operands().subList(1, apply.operands().size()));
            case IN ->
                apply.operand(1) instanceof Expr.Literal list
                        ? isOneOf(
                                apply.operand(0),
                                ((List<?>) list.value())
                                        .stream()
                                                .<Expr>map(item -> new Expr.Literal(
                                                        apply.operand(0).type(), item))
                                                .toList())
                        : unknown(apply);
            case LESS, GREATER ->
                isNumber(apply.operand(0).type())
                        ? function(apply.operator() == Expr.Operator.LESS ? "<" : ">", apply)
                        : unknown(apply);
            case HAS ->
                apply.operands().size() == 1
                        ? valueOf((Expr.Read) apply.operand(0)).isPresent()
                        : unknown(apply);
            default ->
                apply.type().is(Type.Kind.LIST)
                        ? sizeOf(apply)
                        : isNumber(apply.type()) ? arithmetic(apply) : unknown(apply);
        };
    }

    private static boolean isNumber(Type type) {
        return type.isNumeric() || type.isTemporal();
    }

    private String isOneOf(Expr value, List<Expr> options) {
        if (value.type().depth() > 0) {
            return formula.fresh(Sorts.BOOL, null);
        }
        String term = of(value);
        return Formula.any(
                options.stream().map(option -> apply("=", term, of(option))).toList());
    }

    private String arithmetic(Expr.Apply apply) {
        return switch (apply.operator()) {
            case ADD -> function("+", apply);
            case SUBTRACT, NEGATE -> function("-", apply);
            case PROMOTE -> as(apply.type(), apply.operand(0));
            case MULTIPLY ->
                apply.operands().stream().anyMatch(Expr.Literal.class::isInstance)
                        ? apply("*", as(apply.type(), apply.operand(0)), as(apply.type(), apply.operand(1)))
                        : unknown(apply);
            case DIVIDE, REMAINDER -> division(apply);
            case ROUND -> rounded(apply);
            case SIZE ->
                apply.operand(0).type().is(Type.Kind.LIST) ? of(apply.operand(0)) : between("0", unknown(apply), null);
            default -> unknown(apply);
        };
    }

    private String as(Type type, Expr number) {
        if (number instanceof Expr.Literal literal) {
            return sorts.constant(literal.value(), type);
        }
        return Sorts.of(type).equals(Sorts.of(number.type())) ? of(number) : apply("to_real", of(number));
    }

    /**
     * Translates a division of ints by a positive constant, which rounds towards zero. One of decimals is not exact.
     */
    private String division(Expr.Apply apply) {
        if (!apply.type().is(Type.Kind.INT)
                || !(apply.operand(1) instanceof Expr.Literal divisor)
                || (Long) divisor.value() <= 0) {
            return unknown(apply);
        }
        String function = apply.operator() == Expr.Operator.DIVIDE ? "div" : "mod";
        String number = of(apply.operand(0));
        return apply(
                "ite",
                apply(">=", number, "0"),
                apply(function, number, of(divisor)),
                apply("-", apply(function, apply("-", number), of(divisor))));
    }

    private String rounded(Expr.Apply apply) {
        if (!(apply.operand(1) instanceof Expr.Literal digits)
                || (Long) digits.value() < 0
                || (Long) digits.value() > ValueConversion.MAX_DIGITS) {
            return unknown(apply);
        }
        String half = Sorts.number(new BigDecimal("0.5").movePointLeft(((Long) digits.value()).intValue()), Sorts.REAL);
        String exact = as(apply.type(), apply.operand(0));
        return between(apply("-", exact, half), unknown(apply), apply("+", exact, half));
    }

    private String sizeOf(Expr.Apply list) {
        return switch (list.operator()) {
            case LIST -> Integer.toString(list.operands().size());
            case ADD -> function("+", list);
            case PROMOTE, MAP, SORT_BY -> of(list.operand(0));
            case SUBTRACT, FILTER -> between("0", unknown(list), of(list.operand(0)));
            default -> between("0", unknown(list), null);
        };
    }

    private String between(String least, String term, @Nullable String most) {
        formula.require(most == null ? apply("<=", least, term) : apply("<=", least, term, most));
        return term;
    }

    private String function(String name, Expr.Apply apply) {
        List<String> operands = new ArrayList<>();
        for (Expr operand : apply.operands()) {
            operands.add(of(operand));
        }
        return apply(name, operands);
    }

    private String unknown(Expr expr) {
        return formula.fresh(Sorts.of(expr.type()), null);
    }
}
