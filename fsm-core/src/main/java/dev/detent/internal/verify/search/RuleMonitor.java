package dev.detent.internal.verify.search;

import dev.detent.internal.automata.Dfa;
import dev.detent.internal.compile.resolve.CheckedRule;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Macrostep;
import dev.detent.internal.table.Table;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A rule in the form of an automaton that observes a run. A state of the automaton is a number, and is called a monitor
 * state. A run breaks the rule only once the instance is at rest, since a step that fails commits nothing.
 */
public abstract class RuleMonitor {
    public static final int START = 0;
    public static final int BROKEN = -1;

    /** The monitor state of a run in which no later step can break the rule. */
    public static final int SAFE = -2;

    final Table table;

    private RuleMonitor(Table table) {
        this.table = table;
    }

    public static RuleMonitor of(CheckedRule.Test test, Table table) {
        return test instanceof CheckedRule.Matching matching
                ? new OfPattern(matching, table)
                : new OfForbiddenTransition((CheckedRule.ForbiddenTransition) test, table);
    }

    /**
     * Returns the monitor state after an edge has been taken.
     *
     * @param row the row from which the edge is taken
     */
    public abstract int after(int monitorState, int row, Edge edge);

    public abstract int atRest(int monitorState, int row);

    /** Returns the monitor states that a run can have between steps, while the rule is not yet decided. */
    public abstract List<Integer> marksAtRest();

    public final int after(int monitorState, List<Macrostep> steps) {
        int now = monitorState;
        for (Macrostep step : steps) {
            for (int i = 0; i < step.edges().size(); i++) {
                now = after(now, step.sourceOf(i), step.edges().get(i));
            }
            now = atRest(now, step.end());
        }
        return now;
    }

    private static final class OfForbiddenTransition extends RuleMonitor {
        private static final int HAS_LEFT = 1;

        private final CheckedRule.ForbiddenTransition crossing;

        OfForbiddenTransition(CheckedRule.ForbiddenTransition crossing, Table table) {
            super(table);
            this.crossing = crossing;
        }

        @Override
        public int after(int monitorState, int row, Edge edge) {
            if (monitorState == BROKEN
                    || (monitorState == START && !touches(crossing.from(), table.exitedStates(row, edge)))) {
                return monitorState;
            }
            return touches(crossing.to(), table.enteredStates(row, edge)) ? BROKEN : HAS_LEFT;
        }

        private boolean touches(int outer, List<Integer> states) {
            return states.stream()
                    .anyMatch(state -> state == outer || table.hierarchy().contains(outer, state));
        }

        @Override
        public int atRest(int monitorState, int row) {
            return monitorState == BROKEN ? BROKEN : START;
        }

        @Override
        public List<Integer> marksAtRest() {
            return List.of(START);
        }
    }

    private static final class OfPattern extends RuleMonitor {
        /** The monitor state of a run that can no longer match the required pattern, however it continues. */
        private static final int CANNOT_MATCH = -3;

        private final CheckedRule.Matching matching;
        private final BitSet accepting;

        OfPattern(CheckedRule.Matching matching, Table table) {
            super(table);
            this.matching = matching;
            accepting = matching.pattern().accepting();
        }

        @Override
        public int after(int monitorState, int row, Edge edge) {
            int now = table.isEvent(edge.trigger())
                    ? next(monitorState, edge.trigger())
                    : brokenIfForbiddenMatch(monitorState);
            for (int state : matching.entries().isEmpty() ? List.<Integer>of() : table.enteredStates(row, edge)) {
                Integer symbol = matching.entries().get(state);
                now = symbol == null ? now : next(now, symbol);
            }
            return now;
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
            return matching.required()
                            && table.row(row).accepting()
                            && (monitorState < 0 || !accepting.get(monitorState))
                    ? BROKEN
                    : monitorState;
        }
    }
}
