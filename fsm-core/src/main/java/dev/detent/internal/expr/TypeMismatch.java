package dev.detent.internal.expr;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.time.Durations;
import dev.detent.internal.time.Timestamps;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Collection;
import java.util.regex.Pattern;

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
        return "must be " + wanted.phrase();
    }

    private static String cause(Object given, Type wanted) {
        if (wanted.is(Type.Kind.LIST) && given instanceof Collection<?> items) {
            int position = 1;
            for (Object item : items) {
                if (item == null || !ListReader.isOfKind(item, wanted.itemType())) {
                    return "its item " + position + " " + (item == null ? "is null" : cause(item, wanted.itemType()));
                }
                position++;
            }
        }
        if (wanted.isTemporal()) {
            return temporalCause(given, wanted);
        }

        if (wanted.is(Type.Kind.INT) && (given instanceof BigInteger || isUntypedTextMatching(given, WHOLE_NUMBER))) {
            return quote(given.toString()) + " does not fit in 64 bits";
        }
        if (wanted.is(Type.Kind.DECIMAL)
                && (given instanceof BigDecimal
                        || given instanceof BigInteger
                        || (ValueConversion.isText(given)
                                && NUMBER.matcher(given.toString()).matches()))) {
            return quote(given.toString()) + " has more than " + MessageText.count(ValueConversion.MAX_DIGITS, "digit")
                    + " before or after the point";
        }
        if (wanted.is(Type.Kind.INT)
                && given instanceof Number
                && WHOLE_NUMBER.matcher(given.toString()).matches()) {
            return "is a " + given.getClass().getName();
        }
        // A number or a boolean is not put in quotes here, because it would then look like the string that is wanted.
        return "is " + (wanted.is(Type.Kind.STRING) ? describe(given) : ValueConversion.describe(given));
    }

    private static String temporalCause(Object given, Type wanted) {
        String text = given.toString();
        if (wanted.is(Type.Kind.DURATION)) {
            if (Durations.hasMonths(text)) {
                return quote(text) + " has no fixed length, because months differ; write it in days or weeks";
            }
            return given instanceof Duration
                    ? "is longer than 10,000 years"
                    : "is " + ValueConversion.describe(given) + "; write it as 10s, 30m, 2h, 7d, 2w, 1h30m or PT30M";
        }
        return Timestamps.missingPart(text)
                .map(part -> quote(text) + " has no " + part + "; " + Timestamps.FORMS)
                .orElseGet(() -> given instanceof Temporal time && time.isSupported(ChronoField.INSTANT_SECONDS)
                        ? "is outside the years 1 to 9999"
                        : "is " + ValueConversion.describe(given) + "; " + Timestamps.FORMS);
    }

    private static boolean isUntypedTextMatching(Object given, Pattern form) {
        return given instanceof UntypedText word && form.matcher(word.text()).matches();
    }

    private static String describe(Object value) {
        if (value instanceof Number || value instanceof Boolean) {
            return (value instanceof Number ? "the number " : "the boolean ") + value;
        }
        return ValueConversion.describe(value);
    }
}
