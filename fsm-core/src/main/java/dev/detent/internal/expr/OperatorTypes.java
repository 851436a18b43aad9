package dev.detent.internal.expr;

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
            case "[]" -> make(Type.LIST, Operator.LIST, given);
            case "size" -> first == Type.STRING || first == Type.LIST ? make(Type.INT, Operator.SIZE, given) : null;
            case "in" ->
                first == Type.STRING && given.get(1).type() == Type.LIST ? make(Type.BOOL, Operator.IN, given) : null;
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
                List<Expr> operands = toCommonType(given);
                yield operands == null
                        ? null
                        : onOneType(symbol, operands.get(0).type(), operands);
            }
        };
    }

    private static @Nullable Expr onOneType(String symbol, Type type, List<Expr> operands) {
        boolean ordered = type.isNumeric() || type == Type.STRING;
        return switch (symbol) {
            case "==" -> make(Type.BOOL, Operator.EQUAL, operands);
            case "!=" -> not(make(Type.BOOL, Operator.EQUAL, operands));
            case "in []" -> make(Type.BOOL, Operator.ONE_OF, operands);
            case "<" -> ordered ? make(Type.BOOL, Operator.LESS, operands) : null;
            case ">" -> ordered ? make(Type.BOOL, Operator.GREATER, operands) : null;
            case ">=" -> ordered ? not(make(Type.BOOL, Operator.LESS, operands)) : null;
            case "<=" -> ordered ? not(make(Type.BOOL, Operator.GREATER, operands)) : null;
            case "+" -> type != Type.BOOL ? make(type, Operator.ADD, operands) : null;
            case "-" ->
                type.isNumeric()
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
            case "!", "&&", "||", "[]" -> operands.size();
            case "?:" -> 1;
            default -> 0;
        };
        Type wanted = symbol.equals("[]") ? Type.STRING : Type.BOOL;
        return IntStream.range(0, checked)
                .filter(i -> operands.get(i).type() != wanted)
                .findFirst()
                .orElse(-1);
    }

    static String help(String symbol) {
        return switch (symbol) {
            case "!", "&&", "||" -> "this operator takes conditions: compare the value with something";
            case "?:" -> "this operator takes a condition, and then two values of one type";
            case "[]" -> "a list contains only strings; other values can be listed only after 'in'";
            case "size" -> "size() takes a string or a list";
            case "in" -> "this operator looks for a string in a list";
            case "==", "!=", "in []" -> "this operator compares values of one type";
            case "<", "<=", ">", ">=" -> "this operator compares two numbers, or two strings";
            case "+" -> "'+' takes two numbers, two strings or two lists; to add to a list, write list + [item]";
            default -> "this operator takes numbers";
        };
    }

    /**
     * Returns the operands converted to a common type, or null if they have none. Ints are promoted if any operand is a
     * decimal.
     */
    private static @Nullable List<Expr> toCommonType(List<Expr> operands) {
        boolean anyDecimal = operands.stream().anyMatch(operand -> operand.type() == Type.DECIMAL);
        List<Expr> widened =
                anyDecimal ? operands.stream().map(OperatorTypes::promote).toList() : operands;
        return widened.stream()
                        .allMatch(operand -> operand.type() == widened.get(0).type())
                ? widened
                : null;
    }

    static Expr promote(Expr expr) {
        return expr.type() == Type.INT ? make(Type.DECIMAL, Operator.PROMOTE, List.of(expr)) : expr;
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
