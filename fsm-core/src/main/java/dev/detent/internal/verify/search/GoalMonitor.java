package dev.detent.internal.verify.search;

import dev.detent.internal.compile.resolve.CheckedRule;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Macrostep;
import dev.detent.internal.table.Table;
import java.util.BitSet;
import java.util.List;

/** Follows a run that must always be able to reach a goal. No single run breaks that, so no state is ever broken. */
public abstract class GoalMonitor extends RuleMonitor {
    private GoalMonitor(Table table) {
        super(table);
    }

    /** Returns whether a step that has come to rest with this monitor state has reached the goal. */
    public abstract boolean isMet(int monitorState, int row);

    /** Returns whether an instance at rest with this monitor state has the goal ahead of it. */
    public abstract boolean isOpen(int monitorState, int row);

    /** Returns the monitor whose goal is to come to rest in one of the rows. */
    public static GoalMonitor ofRows(Table table, BitSet goals) {
        return new GoalMonitor(table) {
            @Override
            public boolean isMet(int monitorState, int row) {
                return goals.get(row);
            }

            @Override
            public boolean isOpen(int monitorState, int row) {
                return !goals.get(row);
            }
        };
    }

    public static GoalMonitor of(CheckedRule.Reaching reaching, Table table) {
        return new OfEntries(reaching, table);
    }

    /** Returns whether any of the steps reaches the goal. */
    public final boolean isMetBy(int monitorState, List<Macrostep> steps) {
        int now = monitorState;
        for (Macrostep step : steps) {
            now = after(now, List.of(step));
            if (isMet(now, step.end())) {
                return true;
            }
        }
        return false;
    }

    /** Returns a monitor that reaching the goal breaks, so that a proof of it shows the goal to be out of reach. */
    public final RuleMonitor negated() {
        return new RuleMonitor(table) {
            @Override
            public int after(int monitorState, int row, Edge edge) {
                return GoalMonitor.this.after(monitorState, row, edge);
            }

            @Override
            public int atRest(int monitorState, int row) {
                int now = GoalMonitor.this.atRest(monitorState, row);
                return isMet(now, row) ? BROKEN : now;
            }
        };
    }

    private static final class OfEntries extends GoalMonitor {
        private static final int WAITING = 1;

        /** The step has entered a goal, and then the first state again. */
        private static final int RENEWING = 2;

        private static final int RENEWED = 3;

        /** The step has entered a goal. */
        private static final int MEETING = 4;

        private final CheckedRule.Reaching reaching;

        OfEntries(CheckedRule.Reaching reaching, Table table) {
            super(table);
            this.reaching = reaching;
        }

        @Override
        public int after(int monitorState, int row, Edge edge) {
            int now = monitorState == RENEWED ? WAITING : monitorState;
            for (int state : table.enteredStates(row, edge)) {
                if (state == reaching.from()) {
                    now = now == START ? WAITING : now == MEETING ? RENEWING : now;
                }
                if (reaching.targets().contains(state) && now != START) {
                    now = MEETING;
                }
            }
            return now;
        }

        @Override
        public int atRest(int monitorState, int row) {
            return switch (monitorState) {
                case RENEWING -> RENEWED;
                case RENEWED -> WAITING;
                case MEETING -> START;
                default -> monitorState;
            };
        }

        @Override
        public boolean isNamedBy(int row, Edge edge) {
            return super.isNamedBy(row, edge) || after(WAITING, row, edge) != WAITING;
        }

        @Override
        public boolean isMet(int monitorState, int row) {
            return monitorState != WAITING;
        }

        @Override
        public boolean isOpen(int monitorState, int row) {
            return monitorState != START;
        }
    }
}
