package dev.detent.internal.verify.diff;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.expr.Field;
import dev.detent.internal.table.Table;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a value that only one of two workflows accepts, by comparing the declarations of their inputs. The searches try
 * only values that both accept, so they can miss such a difference.
 */
final class InputChanges {
    private InputChanges() {}

    /**
     * Returns a sentence on the first input that does not accept the same values in both workflows, if there is one.
     */
    static Optional<String> between(Table before, Table after) {
        Stream<String> ofEvents = before.events().stream()
                .filter(after.events()::contains)
                .flatMap(event -> inFields(
                                before.fields().payloadOf(event), after.fields().payloadOf(event))
                        .map(field -> "the field " + quote(field) + " of the event " + quote(event)));
        Map<String, Set<List<Field>>> newResults = results(after);
        Stream<String> ofTasks = results(before).entrySet().stream()
                .filter(task -> !task.getValue().equals(newResults.getOrDefault(task.getKey(), task.getValue())))
                .map(task -> "the result of " + task.getKey());
        return Stream.of(
                        inCommonFields(before.fields().data(), after.fields().data())
                                .map(field -> "the data field " + quote(field)),
                        inCommonFields(before.fields().context(), after.fields().context())
                                .map(field -> "the context field " + quote(field)),
                        ofEvents,
                        ofTasks)
                .flatMap(Function.identity())
                .findFirst()
                .map(input -> input + " does not accept the same values in both workflows")
                .or(() -> inOutputs(before, after));
    }

    /** Returns a sentence on the first final state that gives a parent other fields than it did. */
    private static Optional<String> inOutputs(Table before, Table after) {
        return before.states().stream()
                .flatMap(state -> MigrationAnalysis.successorOf(state, before, after).stream()
                        .filter(successor -> !Set.copyOf(
                                        Field.names(before.fields().outputOf(state)))
                                .equals(Set.copyOf(Field.names(after.fields().outputOf(successor))))))
                .findFirst()
                .map(state -> "the final state " + quote(state) + " gives a parent another 'output'");
    }

    /**
     * Returns the fields of each task's results, by the phrase that names the task. Several states may run the same
     * task.
     */
    private static Map<String, Set<List<Field>>> results(Table table) {
        Map<String, Set<List<Field>>> results = new TreeMap<>();
        table.schedule().stateSchedules().values().stream()
                .flatMap(stateSchedule -> Stream.ofNullable(stateSchedule.task()))
                .forEach(task -> results.computeIfAbsent(task.phrase(), name -> new HashSet<>())
                        .add(task.result().stream()
                                .map(InputChanges::accepted)
                                .sorted(Comparator.comparing(Field::name))
                                .toList()));
        return results;
    }

    /**
     * Returns the names of the fields whose declarations accept different values. An undeclared field of a payload may
     * have any value, so adding or removing a declaration is a change too.
     */
    private static Stream<String> inFields(List<Field> before, List<Field> after) {
        Set<Field> old = before.stream().map(InputChanges::accepted).collect(Collectors.toSet());
        Set<Field> next = after.stream().map(InputChanges::accepted).collect(Collectors.toSet());
        return Stream.concat(before.stream(), after.stream())
                .filter(field -> old.contains(accepted(field)) != next.contains(accepted(field)))
                .map(Field::name);
    }

    private static Stream<String> inCommonFields(List<Field> before, List<Field> after) {
        Set<String> common = new HashSet<>(Field.names(before));
        common.retainAll(Set.copyOf(Field.names(after)));
        return inFields(before, after).filter(common::contains);
    }

    /** Returns a field that is equal for all declarations which accept the same values, whatever their defaults are. */
    private static Field accepted(Field field) {
        return new Field(
                field.name(),
                field.type(),
                field.allowed().stream().sorted().toList(),
                field.isRequired(),
                bound(field.min()),
                bound(field.max()),
                field.scale(),
                false,
                field.parts().stream()
                        .map(InputChanges::accepted)
                        .sorted(Comparator.comparing(Field::name))
                        .toList(),
                false,
                List.of());
    }

    private static @Nullable Number bound(@Nullable Number bound) {
        return bound instanceof BigDecimal decimal ? decimal.stripTrailingZeros() : bound;
    }
}
