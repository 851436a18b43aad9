package dev.detent.internal.pending;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.PayloadReader;
import dev.detent.internal.expr.Slots;
import dev.detent.internal.expr.Type;
import dev.detent.internal.expr.UserObjects;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reduces a payload to its declared fields, which are the only part of a payload that a snapshot can store. */
public final class Payloads {
    private Payloads() {}

    /**
     * Returns the values of the declared fields, read from the payload.
     *
     * @throws BadValueException if a field is missing or does not fit
     */
    public static Map<String, Object> fields(List<Field> declared, @Nullable Object payload) {
        if (payload instanceof UnusableResult unusable) {
            throw new BadValueException(unusable.reason());
        }
        if (declared.isEmpty()) {
            return Map.of();
        }
        Slots slots = new Slots(declared.size());
        new PayloadReader(declared).read(payload, slots);
        return slots.toMap(declared);
    }

    /**
     * Returns the fields that were read from a payload, or null if there is no payload.
     *
     * @throws BadValueException if the payload contains more than those fields, since the rest would be lost
     */
    public static @Nullable Map<String, Object> requireOnlyFields(
            List<Field> declared, Map<String, Object> fields, @Nullable Object payload) {
        if (payload == null) {
            return null;
        }
        List<String> others = undeclaredParts(declared, payload).distinct().toList();

        if (!others.isEmpty()) {
            throw new BadValueException(
                    "an event that is deferred or raised keeps only the fields that it declares, so it would lose "
                            + MessageText.list(others));
        }
        return fields;
    }

    private static Stream<String> undeclaredParts(List<Field> declared, Object owner) {
        if (!UserObjects.hasFields(owner)
                || (declared.isEmpty() && !(owner instanceof Map<?, ?> || owner instanceof Record))) {
            return Stream.of(owner.getClass().getName());
        }
        Set<String> names = Set.copyOf(Field.names(declared));
        return Stream.concat(
                UserObjects.namesOf(owner).stream().filter(name -> !names.contains(name)),
                undeclaredRecordFields(declared, owner));
    }

    /** Returns the paths, such as {@code lines.note}, of the undeclared fields of the records in the owner's lists. */
    public static Stream<String> undeclaredRecordFields(List<Field> declared, Object owner) {
        return declared.stream()
                .filter(field -> field.type().itemType().is(Type.Kind.RECORD))
                .flatMap(list ->
                        UserObjects.unwrapped(UserObjects.valueOf(owner, list.name())) instanceof Collection<?> items
                                ? items.stream()
                                        .filter(item -> item != null && UserObjects.hasFields(item))
                                        .flatMap(item -> undeclaredParts(
                                                list.parts().get(0).parts(), item))
                                        .map(name -> list.name() + "." + name)
                                : Stream.empty());
    }
}
