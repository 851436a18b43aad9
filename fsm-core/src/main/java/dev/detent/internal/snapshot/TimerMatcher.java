package dev.detent.internal.snapshot;

import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.pending.StoredTimer;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.EnabledTransition;
import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Decides which timer of a snapshot is which timer of the present version. A timer has no name, and its delay and its
 * state may both have changed. So pairs are ranked first by what the timers do, and then by their delays and states.
 */
final class TimerMatcher {
    private static final String HAS_TARGET = "to";

    private record Pair(
            StoredTimer stored, int trigger, int likeness, boolean hasSameDelay, boolean hasSameState, double ratio) {
        boolean isUnchanged() {
            return hasSameDelay && hasSameState;
        }
    }

    private static final Comparator<Pair> BEST_FIRST = Comparator.comparing((Pair pair) -> -pair.likeness())
            .thenComparing(pair -> !pair.isUnchanged())
            .thenComparing(pair -> !pair.hasSameDelay())
            .thenComparing(pair -> !pair.hasSameState())
            .thenComparing(Pair::ratio);

    private final Table table;
    private final StoredStates states;

    TimerMatcher(Table table, StoredStates states) {
        this.table = table;
        this.states = states;
    }

    /** Returns a word for each thing that the timer does in the row, such as {@code emit reminder} or {@code to}. */
    static List<String> effectsOf(Table table, int row, int trigger) {
        Set<String> words = new TreeSet<>();
        for (Edge edge : table.row(row).edgesOn(trigger)) {
            for (Operation operation : edge.label().operations()) {
                if (operation.kind() != Operation.Kind.START && operation.kind() != Operation.Kind.STOP) {
                    words.add((MessageText.kebabCase(operation.kind()) + " " + operation.name()).strip());
                }
            }
            if (hasTarget(edge)) {
                words.add(HAS_TARGET);
            }
        }
        return List.copyOf(words);
    }

    private static boolean hasTarget(Edge edge) {
        return edge.transitions().taken().stream().anyMatch(EnabledTransition::hasTarget);
    }

    /**
     * Returns the stored timer, if any, for each of the triggers. No stored timer is used twice.
     *
     * @param mayHaveChanged false if a timer matches only one with the same state and delay
     */
    Map<Integer, StoredTimer> match(List<StoredTimer> stored, List<Integer> triggers, boolean mayHaveChanged) {
        List<Pair> pairs = new ArrayList<>();
        for (int trigger : triggers) {
            List<String> does = mayHaveChanged ? effectsOf(table, states.row(), trigger) : List.of();
            for (StoredTimer timer : stored) {
                Pair pair = pair(timer, trigger, does);
                if (mayHaveChanged ? mayBeSame(pair) : pair.isUnchanged()) {
                    pairs.add(pair);
                }
            }
        }
        pairs.sort(BEST_FIRST);
        Map<Integer, StoredTimer> matched = new HashMap<>();
        for (Pair pair : pairs) {
            if (!matched.containsValue(pair.stored())) {
                matched.putIfAbsent(pair.trigger(), pair.stored());
            }
        }
        return matched;
    }

    private Pair pair(StoredTimer timer, int trigger, List<String> does) {
        InternalTrigger present = table.schedule().internalTrigger(trigger);
        List<String> did = requireNonNullElse(timer.does(), List.of());
        return new Pair(
                timer,
                trigger,
                Collections.disjoint(did, does) ? 0 : did.equals(does) ? 2 : 1,
                timer.delay() == present.delay(),
                states.activeState(timer.state()).equals(Optional.of(present.state())),
                Math.abs(Math.log((double) timer.delay() / present.delay())));
    }

    private boolean mayBeSame(Pair pair) {
        StoredTimer timer = pair.stored();
        InternalTrigger present = table.schedule().internalTrigger(pair.trigger());
        // A timer that has fired left the instance in its state, so it is not one that is certain to leave the state.
        boolean isRuledOut = timer.hasFired()
                && !present.guarded()
                && table.row(states.row()).edgesOn(pair.trigger()).stream().anyMatch(TimerMatcher::hasTarget)
                && !requireNonNullElse(timer.does(), List.<String>of()).contains(HAS_TARGET);
        return !isRuledOut
                && states.isOnOneBranch(timer.state(), present.state())
                && (pair.likeness() > 0 || pair.isUnchanged() || timer.does() == null);
    }
}
