package dev.detent.internal.compile.flatten;

import dev.detent.internal.compile.resolve.CandidateTransitions.Candidate;
import dev.detent.internal.compile.resolve.Chart;
import dev.detent.internal.compile.resolve.ResolvedTransition;
import dev.detent.internal.definition.Nesting;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.EnabledTransition;
import dev.detent.internal.table.EntrySet;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.StateHierarchy;
import dev.detent.internal.table.StateSchedule;
import dev.detent.internal.table.TransitionSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Takes one choice of transitions from one configuration, at compile time: SCXML's microstep, with each effect noted
 * instead of run. Use each object once.
 */
final class Microstep {
    private static final Comparator<EnabledTransition> BY_DOMAIN = Comparator.comparingInt(EnabledTransition::domain);

    private final Chart chart;
    private final StateHierarchy tree;
    private final ActiveStates activity;
    private final Configuration from;
    private final List<Integer> wasActive;

    /** Descending, the order of exits. Lists that are sorted as they grow cost far less here than sets. */
    private final List<Integer> exited = new ArrayList<>();

    /** Ascending, the order of entries. */
    private final List<Integer> entered = new ArrayList<>();

    private final List<Operation> operations = new ArrayList<>();
    private final List<EnabledTransition> owners = new ArrayList<>();

    /** @param wasActive the leaves of {@code from}, and all that contains them */
    Microstep(Chart chart, ActiveStates activity, Configuration from, List<Integer> wasActive) {
        this.chart = chart;
        this.tree = chart.tree();
        this.activity = activity;
        this.from = from;
        this.wasActive = wasActive;
    }

    /** What a microstep comes to. */
    record Result(List<Operation> operations, TransitionSet transitionSet, Configuration target) {}

    /** Enters the workflow, heading for these states. */
    Result enter(List<Integer> targets) {
        enter(StateHierarchy.ROOT, targets, from);
        return new Result(List.copyOf(operations), TransitionSet.NONE, new Configuration(leaves(), List.of()));
    }

    Result take(int trigger, Selection choice) {
        List<EnabledTransition> taken = List.copyOf(withoutConflicts(Lists.map(choice.selected(), this::enabled)));
        // Their domains do not overlap, so written order of those is written order of all the states within.
        List<EnabledTransition> moving = new ArrayList<>(taken);
        moving.removeIf(enabled -> !enabled.hasTarget());
        moving.sort(BY_DOMAIN);
        Configuration remembered = remember(moving);
        for (int i = moving.size() - 1; i >= 0; i--) {
            exit(moving.get(i).domain());
            credit(moving.get(i));
        }
        for (EnabledTransition enabled : taken) {
            run(link(enabled).label(trigger).operations());
            credit(enabled);
        }
        for (EnabledTransition enabled : moving) {
            enter(enabled.domain(), link(enabled).targets(), remembered);
            credit(enabled);
        }
        Candidate guarded = choice.guarded();
        return new Result(
                List.copyOf(operations),
                new TransitionSet(
                        taken,
                        guarded == null ? null : enabled(guarded),
                        taken.size() > 1 ? List.copyOf(owners) : List.of(),
                        Map.of()),
                new Configuration(leaves(), remembered.history()));
    }

    private ResolvedTransition link(EnabledTransition enabled) {
        return chart.links().get(enabled.transition());
    }

    private EnabledTransition enabled(Candidate candidate) {
        ResolvedTransition link = candidate.link();
        int source = candidate.source();
        if (link.targets().isEmpty()) {
            return new EnabledTransition(link.number(), source, source, EnabledTransition.NO_TARGET);
        }
        int domain = tree.isFlat()
                ? StateHierarchy.ROOT
                : tree.domain(
                        source,
                        tree.hasHistory()
                                ? new EntrySet(tree, link.targets(), from).effectiveTargets()
                                : link.targets(),
                        link.declared().internal());
        return new EnabledTransition(link.number(), source, link.targets().get(0), domain);
    }

    /** Of two that would leave the same state, the earlier wins, unless the later one's source is within its own. */
    private List<EnabledTransition> withoutConflicts(List<EnabledTransition> selected) {
        if (selected.size() < 2) {
            return selected;
        }
        Set<EnabledTransition> kept = new LinkedHashSet<>();
        TreeMap<Integer, EnabledTransition> byDomain = new TreeMap<>();
        for (EnabledTransition enabled : selected) {
            List<EnabledTransition> rivals = enabled.hasTarget() ? overlapping(enabled.domain(), byDomain) : List.of();
            if (rivals.stream().allMatch(rival -> tree.contains(rival.source(), enabled.source()))) {
                rivals.forEach(rival -> kept.remove(byDomain.remove(rival.domain())));
                kept.add(enabled);
                if (enabled.hasTarget()) {
                    byDomain.put(enabled.domain(), enabled);
                }
            }
        }
        return List.copyOf(kept);
    }

    private List<EnabledTransition> overlapping(int domain, NavigableMap<Integer, EnabledTransition> byDomain) {
        Map.Entry<Integer, EnabledTransition> outer = byDomain.lowerEntry(domain);
        return outer != null && tree.contains(outer.getKey(), domain)
                ? List.of(outer.getValue())
                : List.copyOf(byDomain.subMap(domain, tree.end(domain)).values());
    }

    /** The history once the states that are left have been recorded. */
    private Configuration remember(List<EnabledTransition> moving) {
        if (!tree.hasHistory()) {
            return from;
        }
        Map<Integer, Configuration.HistoryValue> history = new TreeMap<>();
        from.history().forEach(memory -> history.put(memory.historyState(), memory));
        for (EnabledTransition enabled : moving) {
            for (int state : tree.within(enabled.domain(), wasActive)) {
                for (int keeper : tree.histories(state)) {
                    List<Integer> last = tree.kind(keeper) == Nesting.Kind.DEEP_HISTORY
                            ? List.copyOf(tree.within(state, from.states()))
                            : tree.within(state, wasActive).stream()
                                    .filter(inner -> tree.parent(inner) == state)
                                    .toList();
                    history.put(keeper, new Configuration.HistoryValue(keeper, last));
                }
            }
        }
        return new Configuration(from.states(), List.copyOf(history.values()));
    }

    private void exit(int domain) {
        List<Integer> leaving = tree.within(domain, wasActive);
        for (int i = leaving.size() - 1; i >= 0; i--) {
            int state = leaving.get(i);
            run(chart.actions(state).exit());
            addStateSchedule(Operation.Kind.STOP, state);
            exited.add(state);
        }
    }

    private void enter(int domain, List<Integer> targets, Configuration remembered) {
        EntrySet descent = new EntrySet(tree, targets, remembered);
        for (int state : descent.enterWithin(domain)) {
            entered.add(state);
            run(chart.actions(state).entry());
            addStateSchedule(Operation.Kind.START, state);
            if (descent.tookDefaultOf(state)) {
                run(chart.actions(state).byDefault());
            }
            for (int history : tree.histories(state)) {
                if (descent.tookDefaultOf(history)) {
                    run(chart.actions(history).byDefault());
                }
            }
            if (tree.isFinal(state)) {
                finish(state);
            }
        }
    }

    /**
     * A final state completes its parent, and with that perhaps the parallel states above. At the top it is left at
     * once.
     */
    private void finish(int finalState) {
        int state = tree.parent(finalState);
        if (state == StateHierarchy.ROOT) {
            run(chart.actions(finalState).exit());
            return;
        }
        do {
            Optional.ofNullable(chart.actions(state).completion()).ifPresent(operations::add);
            state = tree.parent(state);
        } while (tree.isParallel(state) && tree.isComplete(state, this::isActive));
    }

    private void addStateSchedule(Operation.Kind kind, int state) {
        StateSchedule stateSchedule = chart.schedule().of(state);
        if (stateSchedule.hasTimersOrTask()) {
            operations.add(new Operation(kind, chart.stateName(state), List.of(), state, stateSchedule.twin()));
        }
    }

    private void run(List<Operation> written) {
        written.forEach(operation -> operations.add(activity.settle(operation, this::isActive)));
    }

    /** Notes that the operations added since the last call are this transition's doing. */
    private void credit(EnabledTransition enabled) {
        while (owners.size() < operations.size()) {
            owners.add(enabled);
        }
    }

    /** At this point in the microstep. */
    private boolean isActive(int state) {
        return Collections.binarySearch(entered, state) >= 0
                || (!hasExited(state) && tree.isActive(state, from.states()));
    }

    private boolean hasExited(Integer state) {
        return Collections.binarySearch(exited, state, Comparator.reverseOrder()) >= 0;
    }

    private List<Integer> leaves() {
        List<Integer> leaves = new ArrayList<>(from.states().size());
        for (Integer leaf : from.states()) {
            if (!hasExited(leaf)) {
                leaves.add(leaf);
            }
        }
        for (Integer state : entered) {
            if (tree.isLeaf(state)) {
                leaves.add(-Collections.binarySearch(leaves, state) - 1, state);
            }
        }
        return List.copyOf(leaves);
    }
}
