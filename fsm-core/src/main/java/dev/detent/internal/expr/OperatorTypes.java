package dev.detent.internal.expr;

import static java.util.stream.Collectors.joining;

import dev.detent.internal.expr.Expr.Apply;
import dev.detent.internal.expr.Expr.Literal;
import dev.detent.internal.expr.Expr.Operator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The typing rule of each operator. An operator whose operands are all constants is evaluated at once and replaced by
 * its result, unless its arithmetic fails.
 */
final class OperatorTypes {
    /** The symbol of {@code list[index]}. */
    static final String INDEX = "[i]";

    private OperatorTypes() {}

    /** Returns the operator applied to the operands, or null if the operator does not accept their types. */
    static @Nullable Expr apply(String symbol, List<Expr> given) {
        if (firstMistypedOperand(symbol, given) >= 0) {
            return null;
        }
        Type first = given.isEmpty() ? Type.STRING : given.get(0).type();
        return switch (symbol) {
            case "!" -> make(Type.BOOL, Operator.NOT, given);
            case "&&" -> make(Type.BOOL, Operator.AND, given);
            case "||" -> make(Type.BOOL, Operator.OR, given);
            case "[]" -> list(given);
            case "size" ->
                first.is(Type.Kind.STRING) || first.is(Type.Kind.LIST) ? make(Type.INT, Operator.SIZE, given) : null;
            case "in" -> membership(given.get(0), given.get(1));
            case INDEX ->
                first.is(Type.Kind.LIST) && given.get(1).type().is(Type.Kind.INT)
                        ? make(first.itemType(), Operator.INDEX, given)
                        : null;
            case "round" ->
                first.isNumeric() && given.get(1).type().is(Type.Kind.INT)
                        ? make(Type.DECIMAL, Operator.ROUND, List.of(widen(given.get(0), Type.DECIMAL), given.get(1)))
                        : null;
            case "sum", "min", "max" -> aggregate(symbol, given.size() == 1 ? given.get(0) : list(given));

            case "?:" -> {
                List<Expr> branches = toCommonType(given.subList(1, 3));
                yield branches == null
                        ? null
                        : make(
                                branches.get(0).type(),
                                Operator.CHOOSE,
                                List.of(given.get(0), branches.get(0), branches.get(1)));
            }
            default -> {
                Expr onTimes = onTimes(symbol, given);
                List<Expr> operands = toCommonType(given);
                yield onTimes != null || operands == null
                        ? onTimes
                        : onOneType(symbol, operands.get(0).type(), operands);
            }
        };
    }

    private static @Nullable Expr list(List<Expr> given) {
        if (given.isEmpty()) {
            return new Literal(Type.EMPTY_LIST, List.of());
        }
        List<Expr> items = toCommonType(given);
        return items == null ? null : make(Type.listOf(items.get(0).type()), Operator.LIST, items);
    }

    private static @Nullable Expr membership(Expr item, Expr list) {
        Type common = Type.listOf(item.type()).commonWith(list.type());
        return common == null
                ? null
                : make(Type.BOOL, Operator.IN, List.of(widen(item, common.itemType()), widen(list, common)));
    }

    private static @Nullable Expr aggregate(String symbol, @Nullable Expr list) {
        if (list == null || !list.type().is(Type.Kind.LIST)) {
            return null;
        }
        Type item = list.type().itemType();
        if (symbol.equals("sum")) {
            return item.isNumeric() || item.is(Type.Kind.DURATION) ? make(item, Operator.SUM, List.of(list)) : null;
        }
        return item.isOrdered() ? make(item, symbol.equals("min") ? Operator.MIN : Operator.MAX, List.of(list)) : null;
    }

    /** Returns the arithmetic on timestamps and durations, or null if the operands are of other types. */
    private static @Nullable Expr onTimes(String symbol, List<Expr> operands) {
        if (operands.size() > 2) {
            return null;
        }
        String kinds =
                operands.stream().map(operand -> operand.type().kind().name()).collect(joining(" " + symbol + " "));
        return switch (operands.size() == 1 ? symbol + kinds : kinds) {
            case "TIMESTAMP + DURATION", "DURATION + TIMESTAMP" -> make(Type.TIMESTAMP, Operator.ADD, operands);
            case "TIMESTAMP - DURATION" -> make(Type.TIMESTAMP, Operator.SUBTRACT, operands);
            case "TIMESTAMP - TIMESTAMP", "DURATION - DURATION" -> make(Type.DURATION, Operator.SUBTRACT, operands);
            case "DURATION + DURATION" -> make(Type.DURATION, Operator.ADD, operands);
            case "DURATION * INT", "INT * DURATION" -> make(Type.DURATION, Operator.MULTIPLY, operands);
            case "DURATION / INT" -> make(Type.DURATION, Operator.DIVIDE, operands);
            case "-DURATION" -> make(Type.DURATION, Operator.NEGATE, operands);
            default -> null;
        };
    }

    private static @Nullable Expr onOneType(String symbol, Type type, List<Expr> operands) {
        boolean ordered = type.isOrdered();
        boolean isList = type.is(Type.Kind.LIST);
        return switch (symbol) {
            case "==" -> make(Type.BOOL, Operator.EQUAL, operands);
            case "!=" -> not(make(Type.BOOL, Operator.EQUAL, operands));
            case "in []" -> make(Type.BOOL, Operator.ONE_OF, operands);
            case "<" -> ordered ? make(Type.BOOL, Operator.LESS, operands) : null;
            case ">" -> ordered ? make(Type.BOOL, Operator.GREATER, operands) : null;
            case ">=" -> ordered ? not(make(Type.BOOL, Operator.LESS, operands)) : null;
            case "<=" -> ordered ? not(make(Type.BOOL, Operator.GREATER, operands)) : null;
            case "+" ->
                type.isNumeric() || type.is(Type.Kind.STRING) || isList ? make(type, Operator.ADD, operands) : null;
            case "-" ->
                type.isNumeric() || (isList && operands.size() == 2)
                        ? make(type, operands.size() == 1 ? Operator.NEGATE : Operator.SUBTRACT, operands)
                        : null;
            case "*" -> type.isNumeric() ? make(type, Operator.MULTIPLY, operands) : null;
            case "/" -> type.isNumeric() ? make(type, Operator.DIVIDE, operands) : null;
            case "%" -> type.isNumeric() ? make(type, Operator.REMAINDER, operands) : null;
            default -> throw new IllegalArgumentException("the grammar has no operator " + symbol);
        };
    }

    /**
     * Returns the position of the first operand whose type is wrong whatever the other operands are, or -1 if none is.
     */
    static int firstMistypedOperand(String symbol, List<Expr> operands) {
        int checked = switch (symbol) {
            case "!", "&&", "||" -> operands.size();
            case "?:" -> 1;
            default -> 0;
        };

        return IntStream.range(0, checked)
                .filter(i -> !operands.get(i).type().is(Type.Kind.BOOL))
                .findFirst()
                .orElse(-1);
    }

    static String help(String symbol) {
        return switch (symbol) {
            case "!", "&&", "||" -> "this operator takes conditions: compare the value with something";
            case "?:" -> "this operator takes a condition, and then two values of one type";
            case "[]" -> "the items of a list must be of one type";
            case INDEX -> "an index is an int, and picks an item of a list";
            case "size" -> "size() takes a string or a list";
            case "round" -> "round() takes a number, and an int for the digits to keep after the point";
            case "sum" -> "sum() takes a list of numbers or of durations";
            case "min", "max" -> symbol + "() takes a list, or several values, of a type that has an order";
            case "in" -> "this operator looks for a value in a list of such values";
            case "==", "!=", "in []" -> "this operator compares values of one type";
            case "<", "<=", ">", ">=" -> "this operator compares two numbers, strings, timestamps or durations";
            case "+" ->
                "'+' takes two numbers, strings, lists or durations, or a timestamp and a duration such as"
                        + " duration(\"2h\"); to add to a list, write list + [item]";
            case "-" ->
                "'-' takes two numbers, lists, timestamps or durations, or a timestamp and a duration such as"
                        + " duration(\"2h\"); to remove from a list, write list - [item]";
            case "*", "/" -> "this operator takes numbers, or a duration and an int";

            default -> "this operator takes numbers";
        };
    }

    /**
     * Returns the operands converted to a common type, or null if they have none. Ints are promoted if any operand is a
     * decimal.
     */
    private static @Nullable List<Expr> toCommonType(List<Expr> operands) {
        Type common = operands.get(0).type();
        for (Expr operand : operands) {
            common = common == null ? null : common.commonWith(operand.type());
        }
        Type target = common;
        return target == null
                ? null
                : operands.stream().map(operand -> widen(operand, target)).toList();
    }

    /** Returns the expression as one of a type that has all its values. */
    static Expr widen(Expr expr, Type type) {
        if (expr.type().equals(type)) {
            return expr;
        }
        if (expr.mayGiveNoValue()) {
            return expr instanceof Apply choice
                    ? make(
                            type,
                            Operator.CHOOSE,
                            List.of(choice.operand(0), widen(choice.operand(1), type), widen(choice.operand(2), type)))
                    : new Literal(type, Field.NO_VALUE);
        }
        return make(type, Operator.PROMOTE, List.of(expr));
    }

    /** Returns the test of whether an expression that {@linkplain Expr#mayBeAbsent may be absent} has a value. */
    static Expr has(Expr optional) {
        return make(Type.BOOL, Operator.HAS, optional instanceof Apply select ? select.operands() : List.of(optional));
    }

    /** Returns an expression that gives {@link Field#NO_VALUE} where the given one would fail for lack of a value. */
    static Expr orNoValue(Expr expr) {
        return expr.mayBeAbsent()
                ? make(expr.type(), Operator.CHOOSE, List.of(has(expr), expr, new Literal(expr.type(), Field.NO_VALUE)))
                : expr;
    }

    private static Expr not(Expr condition) {
        return make(Type.BOOL, Operator.NOT, List.of(condition));
    }

    static Expr make(Type type, Operator operator, List<Expr> operands) {
        Apply applied = new Apply(type, operator, List.copyOf(operands));
        if (!operands.stream().allMatch(Literal.class::isInstance)) {
            return applied;
        }
        try {
            return new Literal(type, Evaluator.constant(applied));
        } catch (ArithmeticException failsAtRunTime) {
            return applied;
        }
    }
}
