package dev.detent.internal.driver;

import dev.detent.internal.binding.ValueNumbering;
import dev.detent.internal.expr.Field;
import dev.detent.internal.step.LinkedWorkflow;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a payload that were not strings until JSON turned them into text. A field is read only from a string key,
 * so none of these keys may give a field its value.
 */
public record NonStringKeys(Set<String> texts) {
    /** Returns the payload without the entries that would be mistaken for the event's declared fields. */
    public <E> @Nullable Object hideFromFields(LinkedWorkflow<?, E, ?> linked, E event, @Nullable Object payload) {
        int number = linked.events.numberOf(event);
        if (texts.isEmpty() || number == ValueNumbering.UNKNOWN || !(payload instanceof Map<?, ?> given)) {
            return payload;
        }
        Map<?, ?> entries = new LinkedHashMap<>(given);
        linked.table.payloadOf(number).stream()
                .map(Field::name)
                .filter(texts::contains)
                .forEach(entries::remove);
        return entries;
    }
}
