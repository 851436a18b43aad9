package dev.detent.internal.verify.search;

import dev.detent.internal.table.CallSites;
import dev.detent.internal.table.Table;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A table, with the facts that a search computes about it once.
 *
 * @param isCompared whether the search compares this table with another, and so must record what Java calls can see
 * @param dependsOnDate whether any table of the search has a timer whose delay is not constant
 */
public record SearchedTable(
        Table table, CallSites sites, CompletionNames completions, boolean isCompared, boolean dependsOnDate) {
    /**
     * Returns a searched table for each of the tables, in the same order.
     *
     * @param tables one table, or the two tables that are compared
     */
    public static List<SearchedTable> of(List<Table> tables) {
        return IntStream.range(0, tables.size())
                .mapToObj(side -> new SearchedTable(
                        tables.get(side),
                        new CallSites(tables.get(side)),
                        new CompletionNames(tables.get(side), tables.get(tables.size() - 1 - side)),
                        tables.size() > 1,
                        tables.stream()
                                .flatMap(table -> table.schedule().timers())
                                .anyMatch(timer -> timer.constantMillis() == 0)))
                .toList();
    }

    /** Returns a key for a raised event or a completion that means the same in the other table. */
    List<Object> termOfRaised(int trigger) {
        return List.of(
                table.isEvent(trigger),
                table.isEvent(trigger) || trigger < 0 ? nameOf(trigger) : completions.termOf(trigger));
    }

    private String nameOf(int trigger) {
        return trigger < 0 ? "" : table.triggerName(trigger);
    }
}
