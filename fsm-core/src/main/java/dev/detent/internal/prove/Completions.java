package dev.detent.internal.prove;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.table.Duties;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.Signal;
import dev.detent.internal.table.Table;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Names a table's completions in terms that mean the same in another table. A completion goes by the name of its state
 * if the other table has a completion of that name too, and otherwise by its turn among the rest.
 */
final class Completions {
    private final Map<Integer, String> terms = new HashMap<>();
    private final Map<String, Integer> triggers = new HashMap<>();

    Completions(Table table, Table other) {
        Set<String> common = of(other).map(other::triggerName).collect(Collectors.toSet());
        int renamed = 0;
        for (int trigger : of(table).toList()) {
            String name = table.triggerName(trigger);
            String term = common.contains(name) ? name : "done #" + ++renamed;
            terms.put(trigger, term);
            triggers.put(term, trigger);
        }
    }

    private static Stream<Integer> of(Table table) {
        Schedule schedule = table.schedule();
        return IntStream.range(0, schedule.signals().size())
                .map(signal -> schedule.firstTrigger() + signal)
                .filter(trigger -> schedule.is(Signal.Kind.COMPLETION, trigger))
                .boxed();
    }

    String termOf(int trigger) {
        return requireNonNull(terms.get(trigger));
    }

    /** Returns {@link Duties#NO_SIGNAL} if the table has no such completion. */
    int triggerOf(String term) {
        return triggers.getOrDefault(term, Duties.NO_SIGNAL);
    }
}
