package dev.detent.internal.expr;

import dev.detent.internal.diagnostic.MessageText;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Copies an event's payload, which is a map or a record, into typed slots. This class is thread-safe. */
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
        if (payload instanceof Record) {
            RecordCopier copier = copiers.computeIfAbsent(payload.getClass(), type -> RecordCopier.of(type, fields));
            latest = copier;
            copier.copy(payload, into);
        } else if (payload == null || payload instanceof Map<?, ?>) {
            readMap(payload == null ? Map.of() : (Map<?, ?>) payload, into);
        } else {
            throw new BadValueException(
                    "the payload must be a map or a record with " + MessageText.list(Field.names(fields)) + ", but is "
                            + (Field.anySensitive(fields)
                                    ? "a " + payload.getClass().getName()
                                    : ValueConversion.describe(payload)));
        }
    }

    private void readMap(Map<?, ?> payload, Slots into) {
        for (int index = 0; index < fields.size(); index++) {
            Field field = fields.get(index);
            into.put(index, field.accept(payload.get(field.name())));
        }
    }
}
