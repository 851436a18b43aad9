package dev.detent.internal.verify.search;

import dev.detent.internal.table.CallSites;
import dev.detent.internal.table.Table;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A table, with what a search works out about it once.
 *
 * @param isCompared whether another table is searched beside it, so that what its Java sees is of interest
 */
public record SearchedTable(Table table, CallSites sites, CompletionNames completions, boolean isCompared) {
    /** @param tables one, or two that are compared */
    public static List<SearchedTable> of(List<Table> tables) {
        return IntStream.range(0, tables.size())
                .mapToObj(side -> new SearchedTable(
                        tables.get(side),
                        new CallSites(tables.get(side)),
                        new CompletionNames(tables.get(side), tables.get(tables.size() - 1 - side)),
                        tables.size() > 1))
                .toList();
    }

    /** Names an event or a completion in terms that mean the same in the other table. */
    List<Object> termOfRaised(int trigger) {
        return List.of(
                table.isEvent(trigger),
                table.isEvent(trigger) || trigger < 0 ? nameOf(trigger) : completions.termOf(trigger));
    }

    private String nameOf(int trigger) {
        return trigger < 0 ? "" : table.triggerName(trigger);
    }
}
