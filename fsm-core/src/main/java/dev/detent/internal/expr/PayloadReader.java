package dev.detent.internal.expr;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.internal.diagnostic.Suggestion;
import dev.detent.internal.diagnostic.Words;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Copies an event's payload, a map or a record, into typed slots. Thread-safe. */
public final class PayloadReader {
    /** How to read one class of record: a getter for each field. */
    private record Plan(Class<?> type, List<Getter> getters) {}

    private static final Getter ABSENT = new Getter(Object.class, owner -> null, null);

    private final List<Field> fields;
    private final Map<Class<?>, Plan> plans = new ConcurrentHashMap<>();

    /** An event nearly always comes with one class. Threads may race here, which is safe as a plan is immutable. */
    private @Nullable Plan latest;

    public PayloadReader(List<Field> fields) {
        this.fields = fields;
    }

    public List<Field> fields() {
        return fields;
    }

    /**
     * Fills the first slots, one for each field.
     *
     * @throws BadValueException if a field is missing or does not fit
     */
    public void read(@Nullable Object payload, Slots into) {
        if (payload instanceof Record) {
            List<Getter> getters = plan(payload.getClass()).getters();
            for (int index = 0; index < fields.size(); index++) {
                Field field = fields.get(index);
                if (field.type().isPrimitive()) {
                    into.numbers[index] = getters.get(index).number(field, payload);
                } else {
                    into.objects[index] = getters.get(index).object(field, payload);
                }
            }
        } else if (payload == null || payload instanceof Map<?, ?>) {
            readMap(payload == null ? Map.of() : (Map<?, ?>) payload, into);
        } else {
            throw new BadValueException("the payload must be a map or a record with " + Words.list(Field.names(fields))
                    + ", but is " + Values.describe(payload));
        }
    }

    private void readMap(Map<?, ?> payload, Slots into) {
        for (int index = 0; index < fields.size(); index++) {
            Field field = fields.get(index);
            Object value = payload.get(field.name());
            if (value == null && !payload.isEmpty()) {
                refuseMisspelling(field, payload);
            }
            into.put(index, field.accept(value));
        }
    }

    /**
     * Keys that no field has are left for Java actions; but a misspelt one must not give way to a default unnoticed.
     */
    private void refuseMisspelling(Field absent, Map<?, ?> payload) {
        List<String> declared = Field.names(fields);
        List<String> others = payload.keySet().stream()
                .map(String::valueOf)
                .filter(key -> !declared.contains(key))
                .toList();
        Suggestion.nearest(absent.name(), others).ifPresent(key -> {
            throw new BadValueException(quote(absent.name()) + " is missing, but there is " + quote(key));
        });
    }

    private Plan plan(Class<?> type) {
        Plan plan = latest;
        if (plan == null || plan.type() != type) {
            plan = plans.computeIfAbsent(
                    type,
                    key -> new Plan(
                            type,
                            fields.stream().map(field -> getter(type, field)).toList()));
            latest = plan;
        }
        return plan;
    }

    private static Getter getter(Class<?> type, Field field) {
        Getter getter = Getter.named(type, field.name()).orElse(ABSENT);
        if (!getter.mayGive(field.type())) {
            throw new BadValueException(
                    quote(field.name()) + " must be " + field.type().phrase() + ", but in " + type.getSimpleName()
                            + " it is of type " + getter.javaType().getSimpleName());
        }
        return getter;
    }
}
