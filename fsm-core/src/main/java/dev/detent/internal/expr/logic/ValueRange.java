package dev.detent.internal.expr.logic;

import dev.detent.internal.expr.Assignment;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.NumberLine;
import dev.detent.internal.expr.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The least and the greatest value that a number can have, as far as the bounds of fields and some guards tell.
 *
 * @param min null if there is no lower limit
 * @param max null if there is no upper limit
 */
public record ValueRange(@Nullable BigDecimal min, @Nullable BigDecimal max) {
    private static final ValueRange ANY = new ValueRange(null, null);

    /** A guard's claim that one number is at most another, or is less than it. */
    private record Order(Expr lower, Expr upper, boolean isStrict) {}

    private static ValueRange of(Field field) {
        return new ValueRange(
                field.min() == null ? null : NumberLine.positionOf(field.min()),
                field.max() == null ? null : NumberLine.positionOf(field.max()));
    }

    /** Returns whether the value is a number outside the field's bounds. */
    public static boolean isOutside(Field field, Object value) {
        return value instanceof Number
                && !of(field).contains(new ValueRange(NumberLine.positionOf(value), NumberLine.positionOf(value)));
    }

    /** Returns whether a value is certain to be within its field's bounds whenever the guards are true. */
    public static boolean staysWithinBounds(Assignment entry, List<Expr> guards) {
        ValueRange bounds = of(entry.target().field());
        return bounds.equals(ANY)
                || bounds.contains(of(
                        entry.value(),
                        guards.stream().flatMap(guard -> ordersIn(guard, true)).toList()));
    }

    private static Stream<Order> ordersIn(Expr guard, boolean isTrue) {
        if (!(guard instanceof Expr.Apply apply)) {
            return Stream.empty();
        }
        return switch (apply.operator()) {
            case NOT -> ordersIn(apply.operand(0), !isTrue);
            case AND, OR ->
                isTrue == (apply.operator() == Expr.Operator.AND)
                        ? apply.operands().stream().flatMap(part -> ordersIn(part, isTrue))
                        : Stream.empty();
            case LESS, GREATER -> {
                int lower = isTrue == (apply.operator() == Expr.Operator.LESS) ? 0 : 1;
                yield Stream.of(new Order(apply.operand(lower), apply.operand(1 - lower), isTrue));
            }
            case EQUAL ->
                isTrue
                        ? Stream.of(
                                new Order(apply.operand(0), apply.operand(1), false),
                                new Order(apply.operand(1), apply.operand(0), false))
                        : Stream.empty();
            default -> Stream.empty();
        };
    }

    private static ValueRange of(Expr expr, List<Order> orders) {
        ValueRange range = byOperator(expr, orders);
        for (Order order : orders) {
            BigDecimal gap = order.isStrict() && expr.type().is(Type.Kind.INT) ? BigDecimal.ONE : BigDecimal.ZERO;
            if (order.lower().equals(expr)) {
                range = range.and(new ValueRange(
                        null, combine(of(order.upper(), List.of()).max, gap, BigDecimal::subtract)));
            }
            if (order.upper().equals(expr)) {
                range = range.and(new ValueRange(
                        combine(of(order.lower(), List.of()).min, gap, BigDecimal::add), null));
            }
            if (new Expr.Apply(expr.type(), Expr.Operator.SUBTRACT, List.of(order.upper(), order.lower()))
                    .equals(expr)) {
                range = range.and(new ValueRange(gap, null));
            }
        }
        return range;
    }

    private static ValueRange byOperator(Expr expr, List<Order> orders) {
        if (expr instanceof Expr.Literal literal && literal.value() instanceof Number number) {
            return new ValueRange(NumberLine.positionOf(number), NumberLine.positionOf(number));
        }
        if (!(expr instanceof Expr.Apply apply) || !expr.type().isNumeric()) {
            return expr instanceof Expr.Read read ? of(read.field()) : ANY;
        }
        return switch (apply.operator()) {
            case PROMOTE -> of(apply.operand(0), orders);
            case SIZE -> new ValueRange(BigDecimal.ZERO, null);
            case ADD -> of(apply.operand(0), orders).plus(of(apply.operand(1), orders));
            case SUBTRACT ->
                of(apply.operand(0), orders).plus(of(apply.operand(1), orders).negated());
            case MULTIPLY -> of(apply.operand(0), orders).times(of(apply.operand(1), orders));
            case CHOOSE -> ofBranch(apply, true, orders).or(ofBranch(apply, false, orders));
            default -> ANY;
        };
    }

    private static ValueRange ofBranch(Expr.Apply choice, boolean isTrue, List<Order> orders) {
        return of(
                choice.operand(isTrue ? 1 : 2),
                Stream.concat(orders.stream(), ordersIn(choice.operand(0), isTrue))
                        .toList());
    }

    private boolean contains(ValueRange other) {
        return (min == null || (other.min != null && min.compareTo(other.min) <= 0))
                && (max == null || (other.max != null && max.compareTo(other.max) >= 0));
    }

    private ValueRange plus(ValueRange other) {
        return new ValueRange(combine(min, other.min, BigDecimal::add), combine(max, other.max, BigDecimal::add));
    }

    private ValueRange negated() {
        return new ValueRange(max == null ? null : max.negate(), min == null ? null : min.negate());
    }

    private ValueRange times(ValueRange other) {
        ValueRange notNegative = new ValueRange(BigDecimal.ZERO, null);
        return notNegative.contains(this) && notNegative.contains(other)
                ? new ValueRange(
                        combine(min, other.min, BigDecimal::multiply), combine(max, other.max, BigDecimal::multiply))
                : ANY;
    }

    private ValueRange or(ValueRange other) {
        return new ValueRange(combine(min, other.min, BigDecimal::min), combine(max, other.max, BigDecimal::max));
    }

    private ValueRange and(ValueRange other) {
        return new ValueRange(
                min == null ? other.min : other.min == null ? min : min.max(other.min),
                max == null ? other.max : other.max == null ? max : max.min(other.max));
    }

    private static @Nullable BigDecimal combine(
            @Nullable BigDecimal one, @Nullable BigDecimal other, BinaryOperator<BigDecimal> operation) {
        return one == null || other == null ? null : operation.apply(one, other);
    }
}
