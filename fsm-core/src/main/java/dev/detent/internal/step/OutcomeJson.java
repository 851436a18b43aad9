package dev.detent.internal.step;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Outcome;
import dev.detent.RestoreException;
import dev.detent.internal.json.JsonValues;
import dev.detent.internal.snapshot.JsonFields;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Writes and reads the outcome of an event as JSON that uses only names. A repeat of the event can then be given the
 * same outcome, even by a later version of the workflow.
 */
public final class OutcomeJson<S, E> {
    private static final int NO_ROW = -1;

    private final LinkedWorkflow<S, E, ?> program;
    private final StoredNames<S, E> storedNames;

    public OutcomeJson(LinkedWorkflow<S, E, ?> program) {
        this.program = program;
        storedNames = new StoredNames<>(program);
    }

    public String write(E event, Outcome<S, E> outcome) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("event", storedNames.nameOfEvent(event));
        fields.put(
                "states",
                outcome.states().stream().map(storedNames::nameOfState).toList());
        if (outcome instanceof Outcome.Applied<S, E> applied) {
            fields.put("outcome", "applied");
            fields.put("trigger", applied.trigger());
            fields.put("from", storedNames.nameOfState(applied.from()));
            fields.put("state", storedNames.nameOfState(applied.to()));
            fields.put("emitted", applied.emitted());
            fields.put("dropped", names(applied.dropped()));
        } else if (outcome instanceof Outcome.Deferred<S, E> deferred) {
            fields.put("outcome", "deferred");
            fields.put("state", storedNames.nameOfState(deferred.to()));
        } else if (outcome instanceof Outcome.Refused<S, E> refused) {
            fields.put("outcome", "refused");
            fields.put("state", storedNames.nameOfState(refused.state()));
            fields.put("why", refused.why().name());
            fields.put("reason", refused.reason());
            refused.guard().ifPresent(guard -> fields.put("guard", guard));
            fields.put("allowed", names(refused.allowed()));
        }
        fields.values().removeIf(List.of()::equals);
        return JsonValues.write(fields);
    }

    /**
     * Returns the outcome that the JSON describes.
     *
     * @param standIn supplies a replacement for a state that the workflow no longer has, and for which the states' enum
     *     has no constant
     * @throws IllegalArgumentException if the JSON is the outcome of another event
     */
    public Outcome<S, E> read(E event, String json, Supplier<S> standIn) {
        try {
            Function<String, S> states =
                    name -> storedNames.state(name).or(() -> droppedState(name)).orElseGet(standIn);
            return JsonFields.read(JsonValues.read(json), fields -> outcome(event, fields, states));
        } catch (IOException unreadable) {
            throw new RestoreException("a stored outcome is malformed: " + JsonFields.whyUnreadable(unreadable));
        }
    }

    private Optional<S> droppedState(String name) {
        return program.states.anyValueOf(name);
    }

    private Outcome<S, E> outcome(E event, JsonFields fields, Function<String, S> states) {
        String first = fields.text("event", "a name");
        if (!first.equals(storedNames.nameOfEvent(event))
                && !storedNames.event(first).equals(Optional.of(event))) {
            throw new IllegalArgumentException("the idempotency key was used for " + quote(first) + ", so it cannot be"
                    + " used for " + quote(storedNames.nameOfEvent(event)));
        }
        RowView<S, E> row = view(fields.text("state", "a name"), fields.names("states"), states);
        return switch (fields.text("outcome", "a word")) {
            case "applied" -> {
                String from = fields.text("from", "a name");
                var results = new AppliedStep.Results<>(
                        listed(fields, "emitted"), events(listed(fields, "dropped")), List.of());
                yield new AppliedStep<>(
                        view(from, List.of(from), states), event, fields.text("trigger", "a name"), row, results);
            }
            case "deferred" -> new DeferredStep<>(row, event);
            default ->
                new Refusal<>(
                        event,
                        row.state(),
                        row.states(),
                        Outcome.Why.valueOf(fields.text("why", "a word")),
                        fields.text("reason", "a string"),
                        fields.has("guard") ? Optional.of(fields.text("guard", "a string")) : Optional.empty(),
                        events(listed(fields, "allowed")));
        };
    }

    private RowView<S, E> view(String state, List<String> leaves, Function<String, S> states) {
        String name = leaves.size() == 1 ? leaves.get(0) : "{" + String.join(", ", leaves) + "}";
        return new RowView<>(
                NO_ROW, name, states.apply(state), leaves.stream().map(states).toList(), List.of());
    }

    private List<String> names(List<E> events) {
        return events.stream().map(storedNames::nameOfEvent).toList();
    }

    private List<E> events(List<String> names) {
        return names.stream().flatMap(name -> storedNames.event(name).stream()).toList();
    }

    private static List<String> listed(JsonFields fields, String key) {
        return fields.has(key) ? fields.names(key) : List.of();
    }

    private record Refusal<S, E>(
            E event, S state, List<S> states, Outcome.Why why, String reason, Optional<String> guard, List<E> allowed)
            implements Outcome.Refused<S, E> {
        @Override
        public String toString() {
            return quote(event.toString()) + " was refused in " + quote(state.toString()) + " (" + why.code() + "): "
                    + reason;
        }
    }
}
