package dev.detent.internal.verify.search;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.StateSchedule;
import dev.detent.internal.table.Table;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gives a table's completions names that mean the same in another table. A completion is named after its state if the
 * other table has a completion of that name too, and otherwise by its position among the remaining completions.
 */
public final class CompletionNames {
    private final Map<Integer, String> terms = new HashMap<>();
    private final Map<String, Integer> triggers = new HashMap<>();

    CompletionNames(Table table, Table other) {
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
        return IntStream.range(0, schedule.internalTriggers().size())
                .map(index -> schedule.firstTrigger() + index)
                .filter(trigger -> schedule.is(InternalTrigger.Kind.COMPLETION, trigger))
                .boxed();
    }

    public String termOf(int trigger) {
        return requireNonNull(terms.get(trigger));
    }

    /** Returns the trigger of a completion, or {@link StateSchedule#NO_TRIGGER} if the table has no such completion. */
    int triggerOf(String term) {
        return triggers.getOrDefault(term, StateSchedule.NO_TRIGGER);
    }
}
