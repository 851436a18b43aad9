package dev.detent.internal.expr;

import dev.detent.internal.expr.Expr.Operator;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.stream.Stream;

/** The binary operators that can fail. Each throws {@link ArithmeticException} instead of returning a wrong result. */
final class Arithmetic {
    /**
     * The maximum length of a string or a list. Without a limit, a {@code set} in a loop could double a value until
     * memory ran out.
     */
    private static final int MAX_LENGTH = 1 << 22;

    private Arithmetic() {}

    static LongBinaryOperator onInts(Operator operator) {
        return switch (operator) {
            case ADD -> Math::addExact;
            case SUBTRACT -> Math::subtractExact;
            case MULTIPLY -> Math::multiplyExact;
            case DIVIDE -> (a, b) -> b == -1 ? Math.negateExact(a) : a / b;
            case REMAINDER -> (a, b) -> a % b;
            default -> throw new IllegalArgumentException(operator + " is not arithmetic");
        };
    }

    static BinaryOperator<Object> onObjects(Operator operator, Type type) {
        if (type == Type.STRING) {
            return (a, b) -> join((String) a, (String) b);
        }
        if (type == Type.LIST) {
            return (a, b) -> join((List<?>) a, (List<?>) b);
        }
        BinaryOperator<BigDecimal> exact = switch (operator) {
            case ADD -> BigDecimal::add;
            case SUBTRACT -> BigDecimal::subtract;
            case MULTIPLY -> BigDecimal::multiply;
            case DIVIDE -> (a, b) -> a.divide(b, MathContext.DECIMAL128);
            case REMAINDER -> BigDecimal::remainder;
            default -> throw new IllegalArgumentException(operator + " is not arithmetic");
        };
        return (a, b) -> {
            BigDecimal result = ValueConversion.bounded(exact.apply((BigDecimal) a, (BigDecimal) b));
            if (result == null) {
                throw new ArithmeticException("decimal overflow: over " + ValueConversion.MAX_DIGITS + " digits");
            }
            return result;
        };
    }

    private static String join(String a, String b) {
        checkLength(a.length(), b.length());
        return a + b;
    }

    private static List<?> join(List<?> a, List<?> b) {
        checkLength(a.size(), b.size());
        return Stream.concat(a.stream(), b.stream()).toList();
    }

    private static void checkLength(long a, long b) {
        if (a + b > MAX_LENGTH) {
            throw new ArithmeticException("overflow: a string or list would be longer than " + MAX_LENGTH);
        }
    }
}
