package dev.detent.internal.expr;

import dev.detent.internal.diagnostic.MessageText;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Copies an event's payload, which is a map, a record or an object with getters, into slots. It is thread-safe. */
public final class PayloadReader {
    private final List<Field> fields;
    private final int size;
    private final Map<Class<?>, RecordCopier> copiers = new ConcurrentHashMap<>();

    /**
     * The copier that was used last, because the payloads of an event nearly always have the same class. Threads may
     * race on this field, which is safe because a copier is immutable.
     */
    private @Nullable RecordCopier latest;

    public PayloadReader(List<Field> fields) {
        this.fields = fields;
        size = fields.size();
    }

    public int size() {
        return size;
    }

    public List<Field> fields() {
        return fields;
    }

    /**
     * Copies the payload into the first slots of {@code into}, one slot for each field.
     *
     * @throws BadValueException if a field is missing or does not fit
     */
    public void read(@Nullable Object payload, Slots into) {
        RecordCopier copier = latest;
        if (copier != null && payload != null && payload.getClass() == copier.type()) {
            copier.copy(payload, into);
        } else {
            readOther(payload, into);
        }
    }

    private void readOther(@Nullable Object payload, Slots into) {
        if (payload != null && hasAccessors(payload)) {
            RecordCopier copier = copiers.computeIfAbsent(payload.getClass(), type -> RecordCopier.of(type, fields));
            latest = copier;
            copier.copy(payload, into);
        } else if (payload == null || payload instanceof Map<?, ?>) {
            readMap(payload == null ? Map.of() : (Map<?, ?>) payload, into);
        } else {
            throw notAPayload(payload);
        }
    }

    /**
     * Returns the values of a payload that may lack required fields.
     *
     * @param missing receives the positions of the required fields that have no value
     * @throws BadValueException if a value does not fit
     */
    public Slots readPartly(@Nullable Object payload, BitSet missing) {
        if (payload != null && !UserObjects.hasFields(payload)) {
            throw notAPayload(payload);
        }
        Slots values = new Slots(size);
        for (int index = 0; index < size; index++) {
            Field field = fields.get(index);
            Object given = payload == null ? null : UserObjects.valueOf(payload, field.name());
            if (field.isRequired() && UserObjects.unwrapped(given) == null) {
                missing.set(index);
            } else {
                values.put(index, field, given);
            }
        }
        return values;
    }

    private BadValueException notAPayload(Object payload) {
        return new BadValueException("the payload must be a map, a record or an object with "
                + MessageText.list(Field.names(fields)) + ", but is "
                + (Field.anySensitive(fields)
                        ? "a " + payload.getClass().getName()
                        : ValueConversion.describe(payload)));
    }

    private boolean hasAccessors(Object payload) {
        return payload instanceof Record
                || (!(payload instanceof Map<?, ?>)
                        && UserObjects.hasFields(payload)
                        && fields.stream()
                                .anyMatch(field -> UserObjects.getter(payload, field.name())
                                        .isPresent()));
    }

    private void readMap(Map<?, ?> payload, Slots into) {
        for (int index = 0; index < fields.size(); index++) {
            Field field = fields.get(index);
            into.put(index, field, payload.get(field.name()));
        }
    }
}
