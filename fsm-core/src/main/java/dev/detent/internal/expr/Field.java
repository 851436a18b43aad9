package dev.detent.internal.expr;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.diagnostic.MessageText;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A named, typed value of an instance's data, an event's payload, or the context.
 *
 * @param allowed the values that a string field may have; empty if any string is allowed
 * @param defaultValue the default, or null if a value must be given
 * @param min the lower bound of a numeric field, as a value of the field's type; null if there is none
 * @param sensitive whether the field's values are masked wherever Detent shows them. This is true of a field that is
 *     marked as sensitive, and of a field to which a {@code set} passes the sensitivity on
 * @param formerNames the names under which earlier versions stored a data field
 */
public record Field(
        String name,
        Type type,
        List<String> allowed,
        @Nullable Object defaultValue,
        @Nullable Number min,
        @Nullable Number max,
        boolean sensitive,
        List<String> formerNames) {

    /** Creates a field that is not sensitive and has no former names. */
    public Field(
            String name,
            Type type,
            List<String> allowed,
            @Nullable Object defaultValue,
            @Nullable Number min,
            @Nullable Number max) {
        this(name, type, allowed, defaultValue, min, max, false, List.of());
    }

    /** Returns this field under another name. */
    public Field withName(String newName) {
        return new Field(newName, type, allowed, defaultValue, min, max, sensitive, formerNames);
    }

    /** Returns this field without its sensitivity and its former names, neither of which affects a run. */
    public Field behaviour() {
        return sensitive || !formerNames.isEmpty() ? new Field(name, type, allowed, defaultValue, min, max) : this;
    }

    /**
     * Returns the given value converted to this field's type, or the default if the given value is null.
     *
     * @throws BadValueException if the value is missing, of another type, or out of bounds
     */
    public Object accept(@Nullable Object given) {
        if (given == null) {
            if (defaultValue == null) {
                throw new BadValueException(quote(name) + " is missing");
            }
            return defaultValue;
        }
        Object value = ValueConversion.convert(given, type);
        if (value == null) {
            throw new BadValueException(quote(name) + " "
                    + (sensitive ? TypeMismatch.explainMasked(type) : TypeMismatch.explain(given, type)));
        }
        if (value instanceof Long number) {
            checkRange(number);
        } else if (value instanceof BigDecimal number) {
            checkRange(number);
        } else if (!allowed.isEmpty() && !allowed.contains(value)) {
            return allowedFor(given);
        }
        return value;
    }

    boolean isAnyString() {
        return type == Type.STRING && allowed.isEmpty();
    }

    /** Returns the number unchanged, or throws {@link BadValueException} if it is outside this field's bounds. */
    long checkRange(long number) {
        if ((min != null && number < min.longValue()) || (max != null && number > max.longValue())) {
            throw outOfRange(number, min != null && number < min.longValue());
        }
        return number;
    }

    private void checkRange(BigDecimal number) {
        boolean below = min instanceof BigDecimal least && number.compareTo(least) < 0;
        if (below || (max instanceof BigDecimal most && number.compareTo(most) > 0)) {
            throw outOfRange(number, below);
        }
    }

    private BadValueException outOfRange(Number number, boolean below) {
        return new BadValueException(quote(name) + " must be " + (below ? "at least " + min : "at most " + max)
                + ", but is " + shown(number.toString()));
    }

    private String allowedFor(Object given) {
        Optional<String> found =
                given instanceof Enum<?> constant ? EnumSpelling.find(constant.name(), allowed) : Optional.empty();
        return found.orElseThrow(() -> new BadValueException(quote(name) + " must be one of "
                + MessageText.list(allowed) + ", but is " + shown(quote(given.toString()))));
    }

    /** Returns the text of a value for use in a message, or the mask if this field is sensitive. */
    private String shown(String value) {
        return sensitive ? SensitiveValues.MASK : value;
    }

    public static List<String> names(List<Field> fields) {
        return fields.stream().map(Field::name).toList();
    }

    /** Returns whether every one of the fields has a default. */
    public static boolean areOptional(List<Field> fields) {
        return fields.stream().allMatch(field -> field.defaultValue() != null);
    }

    /** Returns whether at least one of the fields is sensitive. */
    public static boolean anySensitive(List<Field> fields) {
        return fields.stream().anyMatch(Field::sensitive);
    }
}
