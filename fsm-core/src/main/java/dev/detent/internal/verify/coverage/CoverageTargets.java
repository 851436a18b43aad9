package dev.detent.internal.verify.coverage;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.compile.Compilation;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.EnabledTransition;
import dev.detent.internal.table.Macrostep;
import dev.detent.internal.table.StateHierarchy;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Numbers the targets that runs are to cover, each of which is a transition from one source on one trigger. A target is
 * open until some run has taken it.
 */
final class CoverageTargets {
    /**
     * One transition, taken from one source on one trigger.
     *
     * @param source a state, or a row in a nondeterministic workflow, where several transitions are taken together
     */
    private record Target(int transition, int source, int trigger) {}

    private final Compilation compilation;
    private final Table table;
    private final Map<Target, Integer> numbers = new HashMap<>();
    private final List<Supplier<String>> descriptions = new ArrayList<>();
    private final BitSet open = new BitSet();

    CoverageTargets(Compilation compilation, Table table) {
        this.compilation = compilation;
        this.table = table;
        table.reachable().stream().forEach(row -> {
            for (Edge edge : table.row(row).enabledEdges()) {
                if (table.deliversSentEvent(edge.trigger())
                        && edge.label().raised().isEmpty()) {
                    // The edge only discards the events that no active state takes.
                    continue;
                }
                for (EnabledTransition enabled : edge.transitions().taken()) {
                    if (numbers.putIfAbsent(targetOf(row, edge, enabled), numbers.size()) == null) {
                        descriptions.add(() -> describe(enabled, edge.trigger()));
                    }
                }
            }
        });
        open.set(0, numbers.size());
    }

    private Target targetOf(int row, Edge edge, EnabledTransition enabled) {
        if (table.deliversSentEvent(edge.trigger())) {
            // The author wrote one <send>, and not a transition from each state.
            return new Target(enabled.transition(), StateHierarchy.ROOT, Edge.ALWAYS);
        }
        return new Target(
                enabled.transition(),
                compilation.definition().nondeterministic() ? row : enabled.source(),
                edge.trigger());
    }

    BitSet open() {
        return (BitSet) open.clone();
    }

    boolean anyOpen() {
        return !open.isEmpty();
    }

    int[] takenBy(List<Macrostep> steps) {
        return steps.stream()
                .flatMap(step -> IntStream.range(0, step.edges().size()).boxed().flatMap(i -> {
                    Edge edge = step.edges().get(i);
                    return edge.transitions().taken().stream()
                            .flatMap(enabled ->
                                    Stream.ofNullable(numbers.get(targetOf(step.sourceOf(i), edge, enabled))));
                }))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** Marks the targets that the steps take as covered, and returns whether any of those targets was open. */
    boolean close(List<Macrostep> steps) {
        int[] taken = IntStream.of(takenBy(steps)).filter(open::get).toArray();
        IntStream.of(taken).forEach(open::clear);
        return taken.length > 0;
    }

    /**
     * Returns a description of each open target, and of each transition that is not a target because no run reaches it.
     */
    List<String> describeOpen() {
        List<Transition> declared = compilation.definition().transitions();
        Set<List<Object>> reached = new HashSet<>();
        Table unmerged = compilation.deterministic();
        unmerged.reachable().stream()
                .mapToObj(unmerged::row)
                .flatMap(row -> row.enabledEdges().stream())
                .forEach(edge -> edge.transitions()
                        .taken()
                        .forEach(enabled -> reached.addAll(List.of(
                                List.of(enabled.transition(), table.states().get(enabled.source())),
                                List.of(enabled.transition(), Transition.ANY_STATE)))));
        Stream<String> unreachable = IntStream.range(0, declared.size())
                .boxed()
                .flatMap(number -> Name.texts(declared.get(number).sources()).stream()
                        .filter(source -> compilation.definition().nondeterministic()
                                ? compilation.unreachable().contains(source)
                                : !reached.contains(List.of(number, source)))
                        .map(source -> "the transition from " + quote(source) + " on line "
                                + declared.get(number).place().line()
                                + (compilation.table().chart() == null
                                        ? ": no run reaches it"
                                        : ": no run was found that takes it")));
        return Stream.concat(
                        open.stream()
                                .mapToObj(target -> descriptions.get(target).get()),
                        unreachable)
                .toList();
    }

    private String describe(EnabledTransition enabled, int trigger) {
        Transition declared = compilation.definition().transitions().get(enabled.transition());
        if (table.deliversSentEvent(trigger)) {
            return "the delivery of the event that is sent on line "
                    + declared.place().line() + ": no run was found that waits for it";
        }
        return table.states().get(enabled.source()) + " --" + table.triggerName(trigger)
                + declared.wholeGuard().map(guard -> " [" + guard + "]").orElse("") + "--> "
                + table.states().get(enabled.target()) + " on line "
                + declared.place().line() + ": no run was found that takes it";
    }
}
