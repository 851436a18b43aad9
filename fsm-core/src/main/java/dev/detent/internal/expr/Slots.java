package dev.detent.internal.expr;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.diagnostic.NameSuggester;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The values of a list of fields, by position. Ints and bools are unboxed in one array, unless they are
 * optional. All other values are in a second array.
 */
public final class Slots {
    public static final Slots NONE = new Slots(0);

    final long[] numbers;
    final Object[] objects;

    public Slots(int size) {
        numbers = new long[size];
        objects = new Object[size];
    }

    private Slots(long[] numbers, Object[] objects) {
        this.numbers = numbers;
        this.objects = objects;
    }

    /**
     * Returns slots that contain the value of each field, looked up by the field's name. Other keys of the map are
     * ignored.
     *
     * @throws BadValueException if any value does not fit. The message names every such field
     */
    public static Slots of(List<Field> fields, Map<?, ?> values) {
        if (fields.isEmpty()) {
            return NONE;
        }
        Slots slots = new Slots(fields.size());
        List<String> problems = new ArrayList<>();
        for (int index = 0; index < fields.size(); index++) {
            try {
                slots.put(index, fields.get(index), values.get(fields.get(index).name()));
            } catch (BadValueException bad) {
                problems.add(bad.getMessage());
            }
        }
        if (!problems.isEmpty()) {
            throw new BadValueException(String.join("; ", problems));
        }
        return slots;
    }

    /** Returns slots as {@link #of} does, but also rejects a key that is not the name of a field. */
    public static Slots exactly(List<Field> fields, Map<String, ?> values) {
        Set<String> names = values.isEmpty() ? Set.of() : new LinkedHashSet<>(Field.names(fields));
        for (String name : values.keySet()) {
            if (!names.contains(name)) {
                throw new BadValueException(
                        "there is no field " + quote(name) + "; " + NameSuggester.help(name, names, "fields"));
            }
        }
        return of(fields, values);
    }

    public int size() {
        return numbers.length;
    }

    /** Returns a copy to write into. An array that will not be written is shared. */
    Slots copy(boolean writesNumbers, boolean writesObjects) {
        return new Slots(writesNumbers ? numbers.clone() : numbers, writesObjects ? objects.clone() : objects);
    }

    /** Stores the value as the field {@linkplain Field#accept accepts} it. */
    void put(int index, Field field, @Nullable Object given) {
        Object value = field.accept(given);
        if (field.isUnboxed()) {
            numbers[index] = toNumber(value);
        } else {
            objects[index] = value;
        }
    }

    /** Returns whether the other slots have the same value at this position. */
    public boolean agreesAt(int index, Slots other) {
        return numbers[index] == other.numbers[index]
                && (objects[index] == null
                        || objects[index].equals(other.objects[index])
                        || ValueConversion.canonical(objects[index])
                                .equals(ValueConversion.canonical(other.objects[index])));
    }

    static long toNumber(Object intOrBool) {
        return intOrBool instanceof Boolean flag ? (flag ? 1 : 0) : (Long) intOrBool;
    }

    /** Returns the values by field name, in declared order. An optional field that has no value is left out. */
    public Map<String, Object> toMap(List<Field> fields) {
        Map<String, Object> values = new LinkedHashMap<>();
        for (int index = 0; index < fields.size(); index++) {
            Field field = fields.get(index);
            if (field.isUnboxed()) {
                values.put(
                        field.name(),
                        field.type().is(Type.Kind.INT) ? (Object) numbers[index] : (Object) (numbers[index] != 0));
            } else if (!Field.NO_VALUE.equals(objects[index])) {
                values.put(field.name(), objects[index]);
            }
        }
        return Collections.unmodifiableMap(values);
    }
}
