package dev.detent.internal.expr;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.diagnostic.MessageText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Explains why {@link ValueConversion#convert} could not give a value the wanted type. */
final class TypeMismatch {
    private static final Pattern WHOLE_NUMBER = Pattern.compile("[-+]?[0-9]+");
    private static final Pattern NUMBER = Pattern.compile("[-+]?([0-9]++\\.?[0-9]*+|\\.[0-9]++)([eE][-+]?[0-9]++)?");

    private TypeMismatch() {}

    /** Returns the rest of a sentence about a field, such as "must be an int, but is a list". */
    static String explain(Object given, Type wanted) {
        return requirement(wanted) + ", but " + cause(given, wanted);
    }

    /** Returns the rest of a sentence about a sensitive field, which says nothing about the value. */
    static String explainMasked(Type wanted) {
        return requirement(wanted) + ", but is " + SensitiveValues.MASK;
    }

    private static String requirement(Type wanted) {
        return "must be " + (wanted == Type.LIST ? "a list of strings" : wanted.phrase());
    }

    private static String cause(Object given, Type wanted) {
        if (wanted == Type.LIST && given instanceof Collection<?> items) {
            int position = 1;
            for (Object item : items) {
                if (item == null || ValueConversion.convert(item, Type.STRING) == null) {
                    return "its item " + position + " is " + describe(item);
                }
                position++;
            }
        }
        if (wanted == Type.INT && (given instanceof BigInteger || isUntypedTextMatching(given, WHOLE_NUMBER))) {
            return quote(given.toString()) + " does not fit in 64 bits";
        }
        if (wanted == Type.DECIMAL
                && (given instanceof BigDecimal
                        || given instanceof BigInteger
                        || isUntypedTextMatching(given, NUMBER))) {
            return quote(given.toString()) + " has more than " + MessageText.count(ValueConversion.MAX_DIGITS, "digit")
                    + " before or after the point";
        }
        if (wanted == Type.INT
                && given instanceof Number
                && WHOLE_NUMBER.matcher(given.toString()).matches()) {
            return "is a " + given.getClass().getName();
        }
        // A number or a boolean is not put in quotes here, because it would then look like the string that is wanted.
        return "is " + (wanted == Type.STRING ? describe(given) : ValueConversion.describe(given));
    }

    private static boolean isUntypedTextMatching(Object given, Pattern form) {
        return given instanceof UntypedText word && form.matcher(word.text()).matches();
    }

    private static String describe(@Nullable Object value) {
        if (value instanceof Number || value instanceof Boolean) {
            return (value instanceof Number ? "the number " : "the boolean ") + value;
        }
        return value == null ? "null" : ValueConversion.describe(value);
    }
}
