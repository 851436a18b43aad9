package dev.detent.internal.expr;

import dev.detent.internal.expr.Evaluator.IntValue;
import dev.detent.internal.expr.Evaluator.Test;
import dev.detent.internal.expr.Evaluator.Value;
import dev.detent.internal.expr.Expr.Apply;
import dev.detent.internal.expr.Expr.Literal;
import dev.detent.internal.expr.Expr.Operator;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Compiles the comparison operators. Most guards compare a value with a constant, so that case has specialized
 * closures.
 */
public final class Comparisons {
    private final Evaluator evaluator;

    Comparisons(Evaluator evaluator) {
        this.evaluator = evaluator;
    }

    Test of(Apply apply) {
        Type type = apply.operand(0).type();
        if (apply.operator() == Operator.IN) {
            return ofObjects(apply, type);
        }
        if (apply.operator() == Operator.ONE_OF) {
            return type.isPrimitive() ? oneOfNumbers(apply.operands()) : oneOfObjects(apply.operands(), type);
        }
        Test direct = ofDataAndConstant(apply);
        if (direct != null) {
            return direct;
        }
        return type.isPrimitive() ? ofNumbers(apply) : ofObjects(apply, type);
    }

    /**
     * Returns a single closure that compares a data field with a constant, or null if the comparison has another form.
     * Each additional closure would add a memory load that the branch must wait for.
     */
    private static @Nullable Test ofDataAndConstant(Apply apply) {
        if (!(apply.operand(0) instanceof Expr.Read read
                && read.origin() == Expr.Origin.DATA
                && !read.field().optional()
                && apply.operand(1) instanceof Literal literal)) {
            return null;
        }
        int index = read.index();
        if (apply.operator() == Operator.EQUAL && literal.value() instanceof String text) {
            String constant = text.intern();
            return environment -> constant.equals(environment.dataSlots.objects[index]);
        }
        if (!(literal.value() instanceof Long number)) {
            return null;
        }
        long constant = number;
        return switch (apply.operator()) {
            case LESS -> environment -> environment.dataSlots.numbers[index] < constant;
            case GREATER -> environment -> environment.dataSlots.numbers[index] > constant;
            default -> environment -> environment.dataSlots.numbers[index] == constant;
        };
    }

    private Test ofNumbers(Apply apply) {
        IntValue left = evaluator.number(apply.operand(0));
        if (apply.operand(1) instanceof Literal literal) {
            long constant = Slots.toNumber(literal.value());
            return switch (apply.operator()) {
                case LESS -> environment -> left.evaluate(environment) < constant;
                case GREATER -> environment -> left.evaluate(environment) > constant;
                default -> environment -> left.evaluate(environment) == constant;
            };
        }
        IntValue right = evaluator.number(apply.operand(1));
        int sign = sign(apply.operator());
        return environment ->
                Integer.signum(Long.compare(left.evaluate(environment), right.evaluate(environment))) == sign;
    }

    private Test ofObjects(Apply apply, Type type) {
        Value left = evaluator.value(apply.operand(0));
        if (apply.operator() == Operator.EQUAL
                && apply.operand(1) instanceof Literal literal
                && literal.value() instanceof String text) {
            // Interning lets equals() succeed on its identity check when the value comes from a Java constant.
            String constant = text.intern();
            return environment -> constant.equals(left.evaluate(environment));
        }
        Value right = evaluator.value(apply.operand(1));
        int sign = sign(apply.operator());
        BiPredicate<Object, Object> relation = switch (apply.operator()) {
            case IN -> (item, list) -> ListOperations.contains((List<?>) list, item);
            case EQUAL -> equality(type);
            default -> (a, b) -> Integer.signum(compare(a, b)) == sign;
        };
        return environment -> relation.test(left.evaluate(environment), right.evaluate(environment));
    }

    // As in CEL, the next two methods evaluate the whole list, so an item that fails does so even after an earlier item
    // has matched.

    private Test oneOfNumbers(List<Expr> operands) {
        IntValue[] values = operands.stream().map(evaluator::number).toArray(IntValue[]::new);
        return environment -> {
            long item = values[0].evaluate(environment);
            boolean found = false;
            for (int i = 1; i < values.length; i++) {
                found |= item == values[i].evaluate(environment);
            }
            return found;
        };
    }

    private Test oneOfObjects(List<Expr> operands, Type type) {
        Value[] values = evaluator.values(operands);
        BiPredicate<Object, Object> equal = equality(type);
        return environment -> {
            Object item = values[0].evaluate(environment);
            boolean found = false;
            for (int i = 1; i < values.length; i++) {
                found |= equal.test(item, values[i].evaluate(environment));
            }
            return found;
        };
    }

    private static BiPredicate<Object, Object> equality(Type type) {
        return switch (type.kind()) {
            case DECIMAL -> (a, b) -> compare(a, b) == 0;
            case LIST, RECORD -> (a, b) -> ValueConversion.canonical(a).equals(ValueConversion.canonical(b));
            default -> Object::equals;
        };
    }

    private static int sign(Operator operator) {
        return operator == Operator.LESS ? -1 : operator == Operator.GREATER ? 1 : 0;
    }

    /** Compares two values of one type that has an order. The scales of decimals are ignored. */
    public static int compare(Object a, Object b) {
        if (a instanceof BigDecimal number) {
            return number.compareTo((BigDecimal) b);
        } else if (a instanceof String text) {
            return text.compareTo((String) b);
        } else if (a instanceof Instant time) {
            return time.compareTo((Instant) b);
        }
        return a instanceof Duration length ? length.compareTo((Duration) b) : Long.compare((Long) a, (Long) b);
    }

    /** Returns the items in the order of their keys. Items whose keys are equal keep their order. */
    public static List<?> sortedByKeys(List<?> items, List<?> keys) {
        return IntStream.range(0, items.size())
                .boxed()
                .sorted((a, b) -> compare(keys.get(a), keys.get(b)))
                .map(items::get)
                .toList();
    }
}
