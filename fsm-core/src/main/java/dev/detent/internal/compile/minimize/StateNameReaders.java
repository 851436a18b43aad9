package dev.detent.internal.compile.minimize;

import dev.detent.internal.table.CallSites;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.JavaCode;
import dev.detent.internal.table.Macrostep;
import dev.detent.internal.table.Table;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The Java guards and actions that receive each state's name, as the source or the target of their transition. Such
 * code can tell two states apart even if no inputs do.
 */
public final class StateNameReaders {
    private final Table table;
    private final Map<String, Set<JavaCode>> byState = new HashMap<>();

    /**
     * Collects the readers from every edge of a table.
     *
     * @param table a table whose states have not been merged
     */
    public StateNameReaders(Table table) {
        this.table = table;
        add(Macrostep.BEFORE_START, table.start());
        for (int row = 0; row < table.rows().size(); row++) {
            for (Edge edge : table.row(row).edges()) {
                add(row, edge);
            }
        }
    }

    private void add(int row, Edge edge) {
        for (int operation = CallSites.GUARD;
                operation < edge.label().operations().size();
                operation++) {
            List<JavaCode> called = JavaCode.calledBy(edge, operation);
            if (!called.isEmpty()) {
                for (CallSites.End end : CallSites.End.values()) {
                    String state = table.states().get(CallSites.state(table, end, row, edge, operation));
                    byState.computeIfAbsent(state, key -> new HashSet<>()).addAll(called);
                }
            }
        }
    }

    /**
     * Returns a phrase that lists, as alternatives, the Java code that receives the name of any of the states. Returns
     * empty if there is no such code.
     */
    public Optional<String> of(List<String> states) {
        Set<JavaCode> readers = new HashSet<>();
        states.forEach(state -> readers.addAll(byState.getOrDefault(state, Set.of())));
        return readers.isEmpty() ? Optional.empty() : Optional.of(JavaCode.anyOf(readers));
    }

    /**
     * Returns the "unless ..." ending for a sentence which says that nothing tells the states apart. Returns an empty
     * string if no Java code receives their names.
     */
    public String unlessClause(List<String> states) {
        return of(states)
                .map(readers -> ", unless " + readers + " asks for their names")
                .orElse("");
    }
}
