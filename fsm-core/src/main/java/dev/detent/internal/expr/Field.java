package dev.detent.internal.expr;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNullElse;

import dev.detent.DeclaredNames;
import dev.detent.internal.diagnostic.MessageText;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A named, typed value of an instance's data, of a payload, of the context, or of a record in a list.
 *
 * @param allowed the values that a string field may have; empty if any string is allowed
 * @param defaultValue the default, or null if there is none
 * @param min the lower bound of a numeric field, as a value of the field's type; null if there is none
 * @param scale the number of digits after the point of a decimal field, or null for any number
 * @param optional whether the field may have {@link #NO_VALUE}
 * @param parts the one field that describes the items of a declared list, or the components of a declared record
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
        @Nullable Integer scale,
        boolean optional,
        List<Field> parts,
        boolean sensitive,
        List<String> formerNames) {
    /** Stands for the absent value of an optional field. A map of values leaves such a field out. */
    public static final Object NO_VALUE = Absence.NO_VALUE;

    private enum Absence {
        NO_VALUE;

        @Override
        public String toString() {
            return "null";
        }
    }

    /** Returns a required field that takes every value of its type. */
    public static Field of(String name, Type type) {
        return computed(name, type, false, false);
    }

    /** Returns a field that is not declared, but gets its type from the expression that gives its value. */
    public static Field computed(String name, Type type, boolean optional, boolean sensitive) {
        return new Field(name, type, List.of(), null, null, null, null, optional, List.of(), sensitive, List.of());
    }

    /** Returns this field under another name. */
    public Field withName(String newName) {
        return new Field(
                newName, type, allowed, defaultValue, min, max, scale, optional, parts, sensitive, formerNames);
    }

    public Field withDefault(@Nullable Object value) {
        return new Field(name, type, allowed, value, min, max, scale, optional, parts, sensitive, formerNames);
    }

    public Field withBounds(@Nullable Number least, @Nullable Number most) {
        return new Field(
                name, type, allowed, defaultValue, least, most, scale, optional, parts, sensitive, formerNames);
    }

    /** Returns this field without its sensitivity and its former names, neither of which affects a run. */
    public Field behaviour() {
        if (!sensitive && formerNames.isEmpty()) {
            return this;
        }
        List<Field> plainParts = parts.stream().map(Field::behaviour).toList();
        return new Field(name, type, allowed, defaultValue, min, max, scale, optional, plainParts, false, List.of());
    }

    /** Returns whether a value must be given for this field. */
    public boolean isRequired() {
        return defaultValue == null && !optional;
    }

    /** Returns whether this field refuses some values of its type. */
    public boolean isRestricted() {
        return min != null
                || max != null
                || scale != null
                || !allowed.isEmpty()
                || type.is(Type.Kind.RECORD)
                || parts.stream().anyMatch(Field::isRestricted);
    }

    /** Returns whether {@link Slots} keep the field's value as a {@code long}. */
    boolean isUnboxed() {
        return type.isPrimitive() && !optional;
    }

    /** Returns whether an expression of the given type can be assigned to this field. */
    boolean takes(Type given) {
        if (type.is(Type.Kind.LIST) && given.is(Type.Kind.LIST)) {
            return given.item() == null
                    || (parts.isEmpty() ? type.equals(given) : parts.get(0).takes(given.itemType()));
        }
        if (type.is(Type.Kind.RECORD) && given.is(Type.Kind.RECORD)) {
            return type.components().keySet().containsAll(given.components().keySet())
                    && parts.stream()
                            .allMatch(part -> Optional.ofNullable(
                                            given.components().get(part.name))
                                    .map(part::takes)
                                    .orElse(!part.isRequired()));
        }
        return type.equals(given) || (type.is(Type.Kind.DECIMAL) && given.is(Type.Kind.INT));
    }

    /**
     * Returns the given value converted to this field's type. If no value is given, returns the default or, for an
     * optional field, {@link #NO_VALUE}.
     *
     * @throws BadValueException if the value is missing, of another type, or out of bounds
     */
    public Object accept(@Nullable Object given) {
        if (given == null || given instanceof Absence) {
            if (isRequired()) {
                throw new BadValueException(quote(name) + " is missing");
            }
            return requireNonNullElse(defaultValue, NO_VALUE);
        }
        if (given instanceof Optional<?> wrapped) {
            return accept(wrapped.orElse(null));
        }
        Object value = parts.isEmpty() ? ValueConversion.convert(given, type) : ListReader.read(this, given);
        if (value == null) {
            throw new BadValueException(quote(name) + " "
                    + (sensitive ? TypeMismatch.explainMasked(type) : TypeMismatch.explain(given, type)));
        }
        if (value instanceof Long number) {
            checkRange(number);
        } else if (value instanceof BigDecimal number) {
            checkRange(number);
            return scale == null ? number : scaled(number, scale);
        } else if (!allowed.isEmpty() && !allowed.contains(value)) {
            return allowedFor(given);
        }
        return value;
    }

    private BigDecimal scaled(BigDecimal number, int digits) {
        if (number.scale() > digits && number.stripTrailingZeros().scale() > digits) {
            throw new BadValueException(quote(name) + " must have at most " + MessageText.count(digits, "digit")
                    + " after the point, but is " + shown(number.toPlainString()));
        }
        return number.setScale(digits, RoundingMode.UNNECESSARY);
    }

    boolean isAnyString() {
        return type.is(Type.Kind.STRING) && allowed.isEmpty();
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
        Optional<String> found = given instanceof Enum<?> constant
                ? EnumSpelling.find(DeclaredNames.of(constant), allowed)
                : Optional.empty();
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

    /** Returns whether each of the fields can be left out, because it has a default or is optional. */
    public static boolean areOptional(List<Field> fields) {
        return fields.stream().noneMatch(Field::isRequired);
    }

    /** Returns whether at least one of the fields is sensitive. */
    public static boolean anySensitive(List<Field> fields) {
        return fields.stream().anyMatch(Field::sensitive);
    }
}
