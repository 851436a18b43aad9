package dev.detent.internal.verify.search;

import dev.detent.internal.automata.Dfa;
import dev.detent.internal.compile.resolve.CheckedRule;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Table;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Matches a run against a rule's pattern. An edge gives its event, then its messages, and then the states it enters.
 */
final class PatternMonitor extends RuleMonitor {
    /** The monitor state of a run that can no longer match the required pattern, however it continues. */
    private static final int CANNOT_MATCH = -3;

    private final CheckedRule.Matching matching;
    private final BitSet accepting;

    PatternMonitor(CheckedRule.Matching matching, Table table) {
        super(table);
        this.matching = matching;
        accepting = matching.pattern().accepting();
    }

    @Override
    public int after(int monitorState, int row, Edge edge) {
        int now = table.isEvent(edge.trigger())
                        && !table.triggerName(edge.trigger()).startsWith(Table.SILENT_PREFIX)
                ? next(monitorState, edge.trigger())
                : brokenIfForbiddenMatch(monitorState);
        for (int symbol : symbolsAfterEvent(row, edge)) {
            now = next(now, symbol);
        }
        return now;
    }

    private List<Integer> symbolsAfterEvent(int row, Edge edge) {
        if (matching.messages().isEmpty() && matching.entries().isEmpty()) {
            return List.of();
        }
        return Stream.concat(
                        edge.label().names(Operation.Kind.EMIT).stream().map(matching.messages()::get),
                        table.enteredStates(row, edge).stream().map(matching.entries()::get))
                .filter(Objects::nonNull)
                .toList();
    }

    @Override
    public boolean isNamedBy(int row, Edge edge) {
        return (table.isEvent(edge.trigger()) && matching.pattern().mentions(edge.trigger()))
                || !symbolsAfterEvent(row, edge).isEmpty();
    }

    private int next(int monitorState, int symbol) {
        if (monitorState < 0) {
            return monitorState;
        }
        int next = matching.pattern().dfa().next(monitorState, symbol);
        return next != Dfa.NONE ? brokenIfForbiddenMatch(next) : matching.required() ? CANNOT_MATCH : SAFE;
    }

    @Override
    public List<Integer> marksAtRest() {
        return IntStream.concat(
                        IntStream.range(0, matching.pattern().dfa().states()),
                        matching.required() ? IntStream.of(CANNOT_MATCH) : IntStream.empty())
                .filter(monitorState -> brokenIfForbiddenMatch(monitorState) != BROKEN)
                .boxed()
                .toList();
    }

    private int brokenIfForbiddenMatch(int monitorState) {
        return monitorState >= 0 && !matching.required() && accepting.get(monitorState) ? BROKEN : monitorState;
    }

    @Override
    public int atRest(int monitorState, int row) {
        return matching.required() && table.row(row).accepting() && (monitorState < 0 || !accepting.get(monitorState))
                ? BROKEN
                : monitorState;
    }
}
