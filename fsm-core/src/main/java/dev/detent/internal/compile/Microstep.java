package dev.detent.internal.compile;

import dev.detent.internal.compile.Candidates.Candidate;
import dev.detent.internal.model.Nesting;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Descent;
import dev.detent.internal.table.Duties;
import dev.detent.internal.table.Hierarchy;
import dev.detent.internal.table.Hop;
import dev.detent.internal.table.Hops;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Operation;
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
    private static final Comparator<Hop> BY_DOMAIN = Comparator.comparingInt(Hop::domain);

    private final Chart chart;
    private final Hierarchy tree;
    private final ActiveStates activity;
    private final Configuration from;
    private final List<Integer> wasActive;

    /** Descending, the order of exits. Lists that are sorted as they grow cost far less here than sets. */
    private final List<Integer> exited = new ArrayList<>();

    /** Ascending, the order of entries. */
    private final List<Integer> entered = new ArrayList<>();

    private final List<Operation> operations = new ArrayList<>();
    private final List<Hop> owners = new ArrayList<>();

    /** @param wasActive the leaves of {@code from}, and all that contains them */
    Microstep(Chart chart, ActiveStates activity, Configuration from, List<Integer> wasActive) {
        this.chart = chart;
        this.tree = chart.tree();
        this.activity = activity;
        this.from = from;
        this.wasActive = wasActive;
    }

    /** What a microstep comes to. */
    record Result(List<Operation> operations, Hops hops, Configuration target) {}

    /** Enters the workflow, heading for these states. */
    Result enter(List<Integer> targets) {
        enter(Hierarchy.ROOT, targets, from);
        return new Result(List.copyOf(operations), Hops.NONE, new Configuration(leaves(), List.of()));
    }

    Result take(int trigger, Choice choice) {
        List<Hop> taken = List.copyOf(withoutConflicts(Lists.map(choice.selected(), this::hop)));
        // Their domains do not overlap, so written order of those is written order of all the states within.
        List<Hop> moving = new ArrayList<>(taken);
        moving.removeIf(hop -> !hop.moves());
        moving.sort(BY_DOMAIN);
        Configuration remembered = remember(moving);
        for (int i = moving.size() - 1; i >= 0; i--) {
            exit(moving.get(i).domain());
            credit(moving.get(i));
        }
        for (Hop hop : taken) {
            run(link(hop).label(trigger).operations());
            credit(hop);
        }
        for (Hop hop : moving) {
            enter(hop.domain(), link(hop).targets(), remembered);
            credit(hop);
        }
        Candidate guarded = choice.guarded();
        return new Result(
                List.copyOf(operations),
                new Hops(
                        taken,
                        guarded == null ? null : hop(guarded),
                        taken.size() > 1 ? List.copyOf(owners) : List.of(),
                        Map.of()),
                new Configuration(leaves(), remembered.history()));
    }

    private Link link(Hop hop) {
        return chart.links().get(hop.transition());
    }

    private Hop hop(Candidate candidate) {
        Link link = candidate.link();
        int source = candidate.source();
        if (link.targets().isEmpty()) {
            return new Hop(link.number(), source, source, Hop.STAYS);
        }
        int domain = tree.isFlat()
                ? Hierarchy.ROOT
                : tree.domain(
                        source,
                        tree.hasHistory() ? new Descent(tree, link.targets(), from).effectiveTargets() : link.targets(),
                        link.declared().internal());
        return new Hop(link.number(), source, link.targets().get(0), domain);
    }

    /** Of two that would leave the same state, the earlier wins, unless the later one's source is within its own. */
    private List<Hop> withoutConflicts(List<Hop> selected) {
        if (selected.size() < 2) {
            return selected;
        }
        Set<Hop> kept = new LinkedHashSet<>();
        TreeMap<Integer, Hop> byDomain = new TreeMap<>();
        for (Hop hop : selected) {
            List<Hop> rivals = hop.moves() ? overlapping(hop.domain(), byDomain) : List.of();
            if (rivals.stream().allMatch(rival -> tree.contains(rival.source(), hop.source()))) {
                rivals.forEach(rival -> kept.remove(byDomain.remove(rival.domain())));
                kept.add(hop);
                if (hop.moves()) {
                    byDomain.put(hop.domain(), hop);
                }
            }
        }
        return List.copyOf(kept);
    }

    private List<Hop> overlapping(int domain, NavigableMap<Integer, Hop> byDomain) {
        Map.Entry<Integer, Hop> outer = byDomain.lowerEntry(domain);
        return outer != null && tree.contains(outer.getKey(), domain)
                ? List.of(outer.getValue())
                : List.copyOf(byDomain.subMap(domain, tree.end(domain)).values());
    }

    /** The history once the states that are left have been recorded. */
    private Configuration remember(List<Hop> moving) {
        if (!tree.hasHistory()) {
            return from;
        }
        Map<Integer, Configuration.Memory> history = new TreeMap<>();
        from.history().forEach(memory -> history.put(memory.historyState(), memory));
        for (Hop hop : moving) {
            for (int state : tree.within(hop.domain(), wasActive)) {
                for (int keeper : tree.histories(state)) {
                    List<Integer> last = tree.kind(keeper) == Nesting.Kind.DEEP_HISTORY
                            ? List.copyOf(tree.within(state, from.states()))
                            : tree.within(state, wasActive).stream()
                                    .filter(inner -> tree.parent(inner) == state)
                                    .toList();
                    history.put(keeper, new Configuration.Memory(keeper, last));
                }
            }
        }
        return new Configuration(from.states(), List.copyOf(history.values()));
    }

    private void exit(int domain) {
        List<Integer> leaving = tree.within(domain, wasActive);
        for (int i = leaving.size() - 1; i >= 0; i--) {
            int state = leaving.get(i);
            run(chart.conduct(state).exit());
            addDuties(Operation.Kind.STOP, state);
            exited.add(state);
        }
    }

    private void enter(int domain, List<Integer> targets, Configuration remembered) {
        Descent descent = new Descent(tree, targets, remembered);
        for (int state : descent.enterWithin(domain)) {
            entered.add(state);
            run(chart.conduct(state).entry());
            addDuties(Operation.Kind.START, state);
            if (descent.tookDefaultOf(state)) {
                run(chart.conduct(state).byDefault());
            }
            for (int history : tree.histories(state)) {
                if (descent.tookDefaultOf(history)) {
                    run(chart.conduct(history).byDefault());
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
        if (state == Hierarchy.ROOT) {
            run(chart.conduct(finalState).exit());
            return;
        }
        do {
            Optional.ofNullable(chart.conduct(state).completion()).ifPresent(operations::add);
            state = tree.parent(state);
        } while (tree.isParallel(state) && tree.isComplete(state, this::isActive));
    }

    private void addDuties(Operation.Kind kind, int state) {
        Duties duties = chart.schedule().of(state);
        if (duties.any()) {
            operations.add(new Operation(kind, chart.stateName(state), List.of(), state, duties.twin()));
        }
    }

    private void run(List<Operation> written) {
        written.forEach(operation -> operations.add(activity.settle(operation, this::isActive)));
    }

    /** Notes that the operations added since the last call are this transition's doing. */
    private void credit(Hop hop) {
        while (owners.size() < operations.size()) {
            owners.add(hop);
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
