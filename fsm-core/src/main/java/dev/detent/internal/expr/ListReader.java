package dev.detent.internal.expr;

import static dev.detent.internal.diagnostic.MessageText.quote;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts a user's collection to the value of a list field, and each record in it to a map. */
final class ListReader {
    private ListReader() {}

    /**
     * Returns the value of a list or a record, or null if the given value is of another kind.
     *
     * @throws BadValueException if an item or a component does not fit
     */
    static @Nullable Object read(Field field, Object given) {
        if (field.type().is(Type.Kind.RECORD)) {
            return UserObjects.hasFields(given) ? record(field.parts(), given) : null;
        }
        if (given instanceof UntypedText) {
            return list(field, List.of(given));
        }
        return given instanceof Collection<?> items ? list(field, items) : null;
    }

    private static @Nullable List<Object> list(Field list, Collection<?> items) {
        Field item = list.parts().get(0);
        List<Object> values = new ArrayList<>(items.size());
        for (Object given : items) {
            try {
                values.add(item.accept(given));
            } catch (BadValueException bad) {
                if (given == null || !isOfKind(given, item.type())) {
                    return null;
                }
                throw new BadValueException(
                        "in item " + (values.size() + 1) + " of " + quote(list.name()) + ", " + bad.getMessage());
            }
        }
        return Collections.unmodifiableList(values);
    }

    /** Returns whether the value is of the type, apart from what its components or a field's bounds demand. */
    static boolean isOfKind(Object value, Type type) {
        return type.is(Type.Kind.RECORD) ? UserObjects.hasFields(value) : ValueConversion.convert(value, type) != null;
    }

    private static Map<String, Object> record(List<Field> components, Object given) {
        Map<String, Object> values = new LinkedHashMap<>();
        components.forEach(part -> values.put(part.name(), part.accept(UserObjects.valueOf(given, part.name()))));
        values.values().removeIf(Field.NO_VALUE::equals);
        return Collections.unmodifiableMap(values);
    }
}
