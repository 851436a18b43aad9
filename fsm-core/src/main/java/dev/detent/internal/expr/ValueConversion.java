package dev.detent.internal.expr;

import static dev.detent.internal.diagnostic.MessageText.quote;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Converts the values that users supply to the single Java representation of each {@link Type}. */
public final class ValueConversion {
    /**
     * The maximum number of digits that a decimal may have on each side of the point. Exact decimals grow with every
     * multiplication, so a result with more digits counts as an overflow.
     */
    public static final int MAX_DIGITS = 1_000;

    private static final Pattern NUMBER = Pattern.compile("[-+]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][-+]?[0-9]{1,9})?");
    private static final Map<String, Boolean> FLAGS =
            Map.of("true", true, "yes", true, "on", true, "false", false, "no", false, "off", false);

    private ValueConversion() {}

    /** Returns the value in the Java representation of the type, or null if the value cannot be converted. */
    public static @Nullable Object convert(Object value, Type type) {
        return switch (type) {
            case INT -> toInt(value);
            case DECIMAL -> toDecimal(value);
            case BOOL ->
                value instanceof UntypedText word
                        ? FLAGS.get(word.text().toLowerCase(Locale.ROOT))
                        : value instanceof Boolean ? value : null;
            case STRING -> toText(value);
            case LIST -> toList(value);
        };
    }

    private static @Nullable Object toInt(Object value) {
        if (value instanceof Long) {
            return value;
        }
        if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return ((Number) value).longValue();
        }
        boolean digits = value instanceof UntypedText word && word.text().matches("[-+]?[0-9]{1,40}");
        Object whole = digits ? new BigInteger(value.toString()) : value;
        return whole instanceof BigInteger big && big.bitLength() < Long.SIZE ? big.longValue() : null;
    }

    private static @Nullable BigDecimal toDecimal(Object value) {
        if (value instanceof BigDecimal exact) {
            return bounded(exact);
        }
        // Converting through the text makes the double 0.1 exactly the decimal 0.1.
        String text = value instanceof Number || value instanceof UntypedText ? value.toString() : "";
        return text.length() <= 3 * MAX_DIGITS && NUMBER.matcher(text).matches() ? bounded(new BigDecimal(text)) : null;
    }

    /** Returns the number with a scale that is not negative, or null if the number has too many digits. */
    static @Nullable BigDecimal bounded(BigDecimal given) {
        BigDecimal number = given.scale() > MAX_DIGITS ? given.stripTrailingZeros() : given;
        if (number.scale() > MAX_DIGITS || (long) number.precision() - number.scale() > MAX_DIGITS) {
            return null;
        }
        return number.scale() < 0 ? number.setScale(0) : number;
    }

    private static @Nullable String toText(@Nullable Object value) {
        if (value instanceof String text) {
            return text;
        }
        if (value instanceof Enum<?> constant) {
            return constant.name();
        }
        return value instanceof CharSequence || value instanceof UntypedText ? value.toString() : null;
    }

    private static @Nullable List<String> toList(Object value) {
        if (value instanceof UntypedText single) {
            return List.of(single.text());
        }
        if (!(value instanceof Collection<?> items)) {
            return null;
        }
        List<String> texts = items.stream()
                .map(ValueConversion::toText)
                .filter(Objects::nonNull)
                .toList();
        return texts.size() == items.size() ? texts : null;
    }

    /** Returns a description of the value for use in a message. */
    public static String describe(Object value) {
        if (value instanceof Collection<?>) {
            return "a list";
        }
        if (value instanceof Map<?, ?>) {
            return "a map";
        }
        if (value instanceof CharSequence) {
            return "the string " + quote(value.toString());
        }
        boolean plain = value instanceof Number
                || value instanceof Boolean
                || value instanceof UntypedText
                || value instanceof Enum<?>;
        return plain ? quote(value.toString()) : "a " + value.getClass().getName();
    }
}
