package dev.detent.internal.step;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.binding.ValueNumbering;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.EnabledTransition;
import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.StateSchedule;
import dev.detent.internal.table.Statechart;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Selects the microsteps of a chart that has no table. Each active leaf takes its first candidate whose guard is true,
 * and only then are the transitions combined, so k guards cost k evaluations and not 2^k edges.
 *
 * <p>A candidate is linked as a microstep of its own, from its declared source to its declared target. It is only ever
 * asked for its guard. The microstep that is taken is made for each step. This class is thread-safe.
 */
final class BitSetDispatch<S, E, C> {
    /** What a candidate does when it is taken alone from one leaf, whatever the other regions are in. */
    private record LocalMove<S, E, C>(Edge edge, EffectLinker.Effects<S, E, C> effects, int entered) {}

    /** One candidate of one leaf. */
    private static final class Choice<S, E, C> {
        final int leaf;
        final LinkedMicrostep<S, E, C> candidate;
        final boolean isLocal;

        /** Set when a local candidate is first taken. Threads that race for it store equal records. */
        @Nullable
        LocalMove<S, E, C> move;

        Choice(int leaf, LinkedMicrostep<S, E, C> candidate, boolean isLocal) {
            this.leaf = leaf;
            this.candidate = candidate;
            this.isLocal = isLocal;
        }
    }

    /** The leaves that have candidates for one trigger, in ascending order, and the candidates of each. */
    @SuppressWarnings("ArrayRecordComponent") // These records are never compared.
    private record Listeners<S, E, C>(int[] leaves, List<List<Choice<S, E, C>>> choices) {
        /** Returns the first position, from the given one on, whose leaf is active, or -1 if there is none. */
        int nextActive(BitSetRow<S, E, C> row, int from) {
            int position = from;
            while (position < leaves.length) {
                int active = row.nextLeaf(leaves[position]);
                if (active == leaves[position] || active < 0) {
                    return active < 0 ? -1 : position;
                }
                int found = Arrays.binarySearch(leaves, position + 1, leaves.length, active);
                position = found < 0 ? -found - 1 : found;
            }
            return -1;
        }
    }

    final Table table;
    final Statechart chart;
    final ValueNumbering<S> states;
    final ValueNumbering<E> events;
    private final MicrostepLinker<S, E, C> linker;
    private final Set<Integer> deferrable;

    /** The listeners of each trigger, beginning with {@link Edge#ALWAYS}. */
    private final List<Listeners<S, E, C>> listeners = new ArrayList<>();

    BitSetDispatch(MicrostepLinker<S, E, C> linker) {
        this.linker = linker;
        table = linker.table;
        chart = requireNonNull(table.chart());
        states = linker.states;
        events = linker.events;
        deferrable = Set.copyOf(chart.deferrableEvents());
        Map<Integer, Map<Integer, List<Edge>>> byTrigger = new HashMap<>();
        IntStream.range(0, table.states().size())
                .filter(table.hierarchy()::isLeaf)
                .forEach(leaf -> chart.candidatesOf(leaf)
                        .forEach((trigger, edges) -> byTrigger
                                .computeIfAbsent(trigger, key -> new LinkedHashMap<>())
                                .put(leaf, edges)));
        int end = table.schedule().firstTrigger()
                + table.schedule().internalTriggers().size();
        for (int trigger = Edge.ALWAYS; trigger < end; trigger++) {
            listeners.add(link(byTrigger.getOrDefault(trigger, Map.of())));
        }
    }

    private Listeners<S, E, C> link(Map<Integer, List<Edge>> byLeaf) {
        IdentityHashMap<Edge, LinkedMicrostep<S, E, C>> linked = new IdentityHashMap<>();
        List<Edge> edges = byLeaf.values().stream()
                .flatMap(List::stream)
                .filter(Collections.newSetFromMap(new IdentityHashMap<>())::add)
                .toList();
        GuardLinker<S, E, C> guards = GuardLinker.ofCandidates(linker.bindings, edges, chart);
        ComputedRefusal<S, E, C> refusal = new ComputedRefusal<>(edges, edge -> guards.evaluator(edge, states));
        for (Edge edge : edges) {
            EnabledTransition declared = edge.transitions().first();
            LinkedMicrostep<S, E, C> candidate = linker.numbered(
                    rowOf(Configuration.of(declared.source())),
                    edge,
                    rowOf(Configuration.of(declared.target())),
                    new LinkedMicrostep.Decision<>(
                            edge.label().isGuarded() ? guards.linkCandidate(edge, states) : null, null, null));
            candidate.computedRefusal = refusal;
            linked.put(edge, candidate);
        }
        List<List<Choice<S, E, C>>> choices = new ArrayList<>();
        byLeaf.forEach((leaf, own) -> choices.add(
                Lists.map(own, edge -> new Choice<>(leaf, requireNonNull(linked.get(edge)), chart.isLocal(edge)))));
        return new Listeners<>(
                byLeaf.keySet().stream().mapToInt(Integer::intValue).toArray(), choices);
    }

    BitSetRow<S, E, C> rowOf(Configuration configuration) {
        return BitSetRow.of(this, configuration);
    }

    boolean isDeferrable(int event) {
        return deferrable.contains(event);
    }

    private Listeners<S, E, C> listenersOf(int trigger) {
        return listeners.get(trigger - Edge.ALWAYS);
    }

    /** Returns the first candidate of the first active leaf that has any, or null if there is none. */
    @Nullable
    LinkedMicrostep<S, E, C> first(BitSetRow<S, E, C> row, int trigger) {
        if (trigger == StateSchedule.NO_TRIGGER) {
            return null;
        }
        Listeners<S, E, C> own = listenersOf(trigger);
        int position = own.nextActive(row, 0);
        Schedule schedule = table.schedule();
        return position < 0
                        || (schedule.is(InternalTrigger.Kind.COMPLETION, trigger)
                                && !table.hierarchy()
                                        .isComplete(
                                                schedule.internalTrigger(trigger)
                                                        .state(),
                                                row::isActive))
                ? null
                : own.choices().get(position).get(0).candidate;
    }

    /** Returns the events and internal triggers that have candidates, in ascending order. */
    IntStream triggers(BitSetRow<S, E, C> row) {
        return IntStream.range(0, listeners.size() + Edge.ALWAYS).filter(trigger -> first(row, trigger) != null);
    }

    /** Returns the candidates of the active leaves in the order in which they are tried, each once. */
    List<LinkedMicrostep<S, E, C>> candidates(BitSetRow<S, E, C> row, int trigger) {
        Listeners<S, E, C> own = listenersOf(trigger);
        Set<LinkedMicrostep<S, E, C>> all = new LinkedHashSet<>();
        for (int at = own.nextActive(row, 0); at >= 0; at = own.nextActive(row, at + 1)) {
            own.choices().get(at).forEach(choice -> all.add(choice.candidate));
        }
        return List.copyOf(all);
    }

    /** Returns the microstep that takes the first true candidate of each active leaf, or null if no leaf has one. */
    @Nullable
    LinkedMicrostep<S, E, C> select(
            BitSetRow<S, E, C> row, int trigger, Predicate<LinkedMicrostep<S, E, C>> isGuardTrue) {
        Listeners<S, E, C> own = listenersOf(trigger);
        Choice<S, E, C> first = null;
        Set<LinkedMicrostep<S, E, C>> several = null;
        for (int at = own.nextActive(row, 0); at >= 0; at = own.nextActive(row, at + 1)) {
            Choice<S, E, C> chosen = choose(own.choices().get(at), isGuardTrue);
            if (first == null) {
                first = chosen;
            } else if (chosen != null && chosen.candidate != first.candidate) {
                several = several == null ? new LinkedHashSet<>(List.of(first.candidate)) : several;
                several.add(chosen.candidate);
            }
        }
        if (first == null) {
            return null;
        }
        if (several == null && first.isLocal) {
            return takeLocally(row, first);
        }
        Statechart.Move move = chart.take(
                row.configuration(),
                several == null
                        ? List.of(first.candidate.edge)
                        : several.stream().map(candidate -> candidate.edge).toList());
        return linker.unnumbered(
                first.candidate,
                row,
                move.edge(),
                linker.effects.link(move.edge().label()),
                rowOf(move.target()));
    }

    private static <S, E, C> @Nullable Choice<S, E, C> choose(
            List<Choice<S, E, C>> choices, Predicate<LinkedMicrostep<S, E, C>> isGuardTrue) {
        for (Choice<S, E, C> choice : choices) {
            if (isGuardTrue.test(choice.candidate)) {
                return choice;
            }
        }
        return null;
    }

    private LinkedMicrostep<S, E, C> takeLocally(BitSetRow<S, E, C> row, Choice<S, E, C> choice) {
        LocalMove<S, E, C> local = choice.move;
        if (local == null) {
            Statechart.Move move = chart.take(row.configuration(), List.of(choice.candidate.edge));
            int entered = move.target().states().stream()
                    .filter(leaf -> !row.isActive(leaf))
                    .findFirst()
                    .orElse(choice.leaf);
            local = new LocalMove<>(move.edge(), linker.effects.link(move.edge().label()), entered);
            choice.move = local;
        }
        return linker.unnumbered(
                choice.candidate, row, local.edge(), local.effects(), row.replacing(choice.leaf, local.entered()));
    }
}
