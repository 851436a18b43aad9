package dev.detent.internal.verify.search;

import dev.detent.internal.compile.resolve.CheckedRule;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Macrostep;
import dev.detent.internal.table.Table;
import java.util.List;
import java.util.Optional;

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

    RuleMonitor(Table table) {
        this.table = table;
    }

    public static RuleMonitor of(CheckedRule.Test test, Table table) {
        if (test instanceof CheckedRule.Matching matching) {
            return new PatternMonitor(matching, table);
        }
        if (test instanceof CheckedRule.Holding holding) {
            return new OfInvariant(holding, table);
        }
        return test instanceof CheckedRule.Reaching reaching
                ? GoalMonitor.of(reaching, table)
                : new OfForbiddenTransition((CheckedRule.ForbiddenTransition) test, table);
    }

    /**
     * Returns the monitor state after an edge has been taken.
     *
     * @param row the row from which the edge is taken
     */
    public int after(int monitorState, int row, Edge edge) {
        return monitorState;
    }

    public int atRest(int monitorState, int row) {
        return monitorState;
    }

    /**
     * Returns the condition on the data without which an instance at rest in the row breaks the rule, if there is one.
     */
    public Optional<Expr> conditionAt(int row) {
        return Optional.empty();
    }

    /** Returns the monitor state at rest, given what a search knows of the data. A condition that fails is false. */
    public final int atRest(int monitorState, int row, SearchEvaluator data) {
        try {
            return conditionAt(row).map(data::isTrue).orElse(true) ? atRest(monitorState, row) : BROKEN;
        } catch (ArithmeticException undefined) {
            return BROKEN;
        }
    }

    /** Returns the monitor states that a run can have between steps, while the rule is not yet decided. */
    public List<Integer> marksAtRest() {
        return List.of(START);
    }

    /** Returns whether the edge does anything that the rule names. */
    public boolean isNamedBy(int row, Edge edge) {
        return after(START, row, edge) != START;
    }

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

    /** Returns the monitor state after the steps of one stimulus, which have left the instance with the given data. */
    public final int after(int monitorState, Observation stimulus, SearchEvaluator data) {
        int now = after(monitorState, stimulus.steps());
        return atRest(START, stimulus.row(), data) == BROKEN
                        && conditionAt(stimulus.row()).isPresent()
                ? BROKEN
                : now;
    }

    private static final class OfInvariant extends RuleMonitor {
        private final CheckedRule.Holding holding;

        OfInvariant(CheckedRule.Holding holding, Table table) {
            super(table);
            this.holding = holding;
        }

        @Override
        public Optional<Expr> conditionAt(int row) {
            return Optional.of(holding.condition())
                    .filter(condition -> holding.appliesIn(table, table.configuration(row)));
        }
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
    }
}
