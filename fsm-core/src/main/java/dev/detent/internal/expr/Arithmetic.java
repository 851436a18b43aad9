package dev.detent.internal.expr;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.expr.Expr.Apply;
import dev.detent.internal.expr.Expr.Operator;
import dev.detent.internal.time.Durations;
import dev.detent.internal.time.Timestamps;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.UnaryOperator;

/** The operators that can fail. Each throws {@link ArithmeticException} instead of returning a wrong result. */
final class Arithmetic {
    private Arithmetic() {}

    static LongBinaryOperator onInts(Operator operator) {
        return switch (operator) {
            case ADD -> Math::addExact;
            case SUBTRACT -> Math::subtractExact;
            case MULTIPLY -> Math::multiplyExact;
            case DIVIDE -> (a, b) -> b == -1 ? Math.negateExact(a) : a / b;
            case REMAINDER -> (a, b) -> a % b;
            default -> throw notArithmetic(operator);
        };
    }

    /** Returns the operation of an expression that has one operand. */
    static UnaryOperator<Object> onObject(Apply apply) {
        Type type = apply.type();
        return switch (apply.operator()) {
            case PROMOTE -> value -> requireNonNull(ValueConversion.convert(value, type));
            case NEGATE -> value -> value instanceof Duration length ? length.negated() : ((BigDecimal) value).negate();
            case MIN, MAX -> list -> ListOperations.extreme((List<?>) list, apply.operator());
            case SUM -> {
                Object zero = type.isNumeric() ? requireNonNull(ValueConversion.convert(0, type)) : Duration.ZERO;
                BinaryOperator<Object> add = onOneKind(Operator.ADD, type.kind());
                yield list -> ((List<?>) list).stream().reduce(zero, add, add);
            }
            default -> throw notArithmetic(apply.operator());
        };
    }

    /**
     * Returns the operation of an expression that has two operands. Its failures do not quote an operand that comes
     * from a sensitive field.
     *
     * @param hasSensitiveItems whether a macro around the expression takes its items from a sensitive field
     */
    static BinaryOperator<Object> onObjects(Apply apply, boolean hasSensitiveItems) {
        Operator operator = apply.operator();
        boolean isMasked = (operator == Operator.INDEX || operator == Operator.ROUND)
                && (hasSensitiveItems || apply.operand(1).readsSensitiveField());
        return switch (operator) {
            case INDEX -> (list, index) -> ListOperations.itemAt((List<?>) list, (Long) index, isMasked);
            case SELECT ->
                (owner, name) -> EvaluationException.requirePresent(((Map<?, ?>) owner).get(name), (String) name);
            case HAS -> (owner, name) -> ((Map<?, ?>) owner).containsKey(name);
            case ROUND -> (number, digits) -> round((BigDecimal) number, (Long) digits, isMasked);
            default -> onOneKind(operator, apply.type().kind());
        };
    }

    private static BinaryOperator<Object> onOneKind(Operator operator, Type.Kind result) {
        return switch (result) {
            case INT -> (a, b) -> onInts(operator).applyAsLong((Long) a, (Long) b);
            case DECIMAL -> onDecimals(operator);
            case STRING -> (a, b) -> join((String) a, (String) b);
            case TIMESTAMP -> (a, b) -> timestamp(operator, a, b);
            case DURATION -> (a, b) -> duration(operator, a, b);
            case LIST ->
                operator == Operator.ADD
                        ? (a, b) -> ListOperations.join((List<?>) a, (List<?>) b)
                        : (a, b) -> ListOperations.without((List<?>) a, (List<?>) b);
            case BOOL, RECORD -> throw notArithmetic(operator);
        };
    }

    private static BinaryOperator<Object> onDecimals(Operator operator) {
        BinaryOperator<BigDecimal> exact = switch (operator) {
            case ADD -> BigDecimal::add;
            case SUBTRACT -> BigDecimal::subtract;
            case MULTIPLY -> BigDecimal::multiply;
            case DIVIDE -> (a, b) -> a.divide(b, MathContext.DECIMAL128);
            case REMAINDER -> BigDecimal::remainder;
            default -> throw notArithmetic(operator);
        };
        return (a, b) -> bounded(exact.apply((BigDecimal) a, (BigDecimal) b));
    }

    private static BigDecimal bounded(BigDecimal number) {
        BigDecimal result = ValueConversion.bounded(number);
        if (result == null) {
            throw new ArithmeticException("decimal overflow: over " + ValueConversion.MAX_DIGITS + " digits");
        }
        return result;
    }

    private static BigDecimal round(BigDecimal number, long digits, boolean isMasked) {
        if (digits < 0 || digits > ValueConversion.MAX_DIGITS) {
            throw new EvaluationException("round() keeps from 0 to " + ValueConversion.MAX_DIGITS
                    + " digits, and cannot keep " + (isMasked ? SensitiveValues.MASK : digits));
        }
        return bounded(number.setScale((int) digits, RoundingMode.HALF_UP));
    }

    private static Instant timestamp(Operator operator, Object a, Object b) {
        Instant result;
        if (operator == Operator.ADD_MONTHS) {
            result = ((Instant) a).atOffset(ZoneOffset.UTC).plusMonths((Long) b).toInstant();
        } else if (a instanceof Instant time) {
            result = operator == Operator.ADD ? time.plus((Duration) b) : time.minus((Duration) b);
        } else {
            result = ((Instant) b).plus((Duration) a);
        }
        if (!Timestamps.fits(result)) {
            throw new ArithmeticException("timestamp overflow: outside the years 1 to 9999");
        }
        return result;
    }

    private static Duration duration(Operator operator, Object a, Object b) {
        Duration result = switch (operator) {
            case ADD -> ((Duration) a).plus((Duration) b);
            case SUBTRACT ->
                a instanceof Instant end ? Duration.between((Instant) b, end) : ((Duration) a).minus((Duration) b);
            case MULTIPLY -> a instanceof Long factor ? times((Duration) b, factor) : times((Duration) a, (Long) b);
            case DIVIDE -> ((Duration) a).dividedBy((Long) b);
            default -> throw notArithmetic(operator);
        };
        if (!Durations.isValue(result)) {
            throw durationOverflow();
        }
        return result;
    }

    private static Duration times(Duration length, long factor) {
        try {
            return length.multipliedBy(factor);
        } catch (ArithmeticException overflow) {
            // The JDK's message quotes the product, which may come from a sensitive field.
            throw durationOverflow();
        }
    }

    private static ArithmeticException durationOverflow() {
        return new ArithmeticException("duration overflow: over 10,000 years");
    }

    private static String join(String a, String b) {
        ListOperations.checkLength((long) a.length() + b.length());
        return a + b;
    }

    private static IllegalArgumentException notArithmetic(Operator operator) {
        return new IllegalArgumentException(operator + " is not arithmetic");
    }
}
