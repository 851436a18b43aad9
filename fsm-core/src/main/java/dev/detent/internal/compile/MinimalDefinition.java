package dev.detent.internal.compile;

import static java.util.stream.Collectors.joining;

import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Nesting;
import dev.detent.internal.definition.State;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** Writes a minimized table back as a definition. */
public final class MinimalDefinition {
    private MinimalDefinition() {}

    /**
     * Returns the smallest definition that behaves as the original definition does.
     *
     * @param compilation the compilation of a definition that has {@code minimize} set
     * @param minimize the value of {@code minimize} in the result
     */
    public static Definition of(Compilation compilation, boolean minimize) {
        Definition original = compilation.definition();
        Graph graph = original.nondeterministic()
                ? SubsetStates.graph(original, compilation.table())
                : withoutRedundant(original, compilation.minimization().redundant());
        return original.toBuilder()
                .states(graph.states())
                .initial(graph.initial())
                .events(original.allEvents())
                .transitions(graph.transitions())
                .pattern(null)
                .minimize(minimize)
                .nondeterministic(false)
                .partial(false)
                .build();
    }

    /**
     * Returns whether {@link #of} can write the compilation as a definition. Determinizing moves entry and exit effects
     * onto the transitions, and a transition runs its {@code set} first, so no edge may have a {@code set} after
     * another operation.
     */
    public static boolean isWritable(Compilation compilation) {
        Table table = compilation.table();
        return !compilation.definition().nondeterministic()
                || table.edges()
                        .flatMap(edge -> edge.label().operations().stream().skip(1))
                        .noneMatch(operation -> operation.kind() == Operation.Kind.SET);
    }

    record Graph(List<State> states, List<Name> initial, List<Transition> transitions) {}

    /**
     * Returns the states and transitions as they were written, without the states that were merged away and without the
     * transitions that had no other source.
     */
    private static Graph withoutRedundant(Definition original, List<List<String>> groups) {
        Map<String, String> mergedInto = new HashMap<>();
        groups.forEach(group -> group.subList(1, group.size()).forEach(name -> mergedInto.put(name, group.get(0))));
        UnaryOperator<Name> renamed = name -> new Name(mergedInto.getOrDefault(name.text(), name.text()), name.place());

        List<Transition> transitions = new ArrayList<>();
        for (Transition transition : original.transitions()) {
            List<Name> sources = transition.sources().stream()
                    .filter(source -> !mergedInto.containsKey(source.text()))
                    .toList();
            if (!sources.isEmpty()) {
                transitions.add(transition.between(
                        sources, transition.targets().stream().map(renamed).toList()));
            }
        }
        return new Graph(
                merged(original.states(), renamed),
                original.initial().stream().map(renamed).toList(),
                transitions);
    }

    private static List<State> merged(List<State> siblings, UnaryOperator<Name> renamed) {
        Map<String, List<State>> members = new LinkedHashMap<>();
        for (State state : siblings) {
            Nesting nesting = state.nesting();
            members.computeIfAbsent(renamed.apply(state.name()).text(), name -> new ArrayList<>())
                    .add(state.with(new Nesting(
                            nesting.kind(),
                            merged(nesting.children(), renamed),
                            nesting.initial().stream().map(renamed).toList(),
                            nesting.initialEffects())));
        }
        return members.values().stream().map(MinimalDefinition::merged).toList();
    }

    private static State merged(List<State> group) {
        State representative = group.get(0);
        List<Name> was = new ArrayList<>(representative.was());
        group.subList(1, group.size()).forEach(state -> {
            was.add(state.name());
            was.addAll(state.was());
        });
        String description = group.stream()
                .map(State::description)
                .filter(Objects::nonNull)
                .distinct()
                .collect(joining("\n"));
        return representative.withDescriptionAndFormerNames(description.isEmpty() ? null : description, was);
    }
}
