package dev.detent.internal.compile;

import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Requirement;
import dev.detent.internal.definition.State;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.table.Clause;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Declares a state for each row of a nondeterministic workflow's table. A row that stands for several states is named
 * after all of them, as in {@code A+B}.
 */
final class SubsetStates {
    private final Table table;
    private final SourceSpan place;
    private final Set<String> usedNames;

    private SubsetStates(Definition original, Table table) {
        this.table = table;
        this.place = original.name().place();
        this.usedNames = new HashSet<>(table.stateNumbers().keySet());
    }

    static MinimalDefinition.Graph graph(Definition original, Table table) {
        return new SubsetStates(original, table).graph(original.allStates());
    }

    private MinimalDefinition.Graph graph(List<State> declared) {
        Map<Integer, List<State>> singles = new HashMap<>();
        for (int state = 0; state < declared.size(); state++) {
            Integer row = table.rowNumbers().get(Configuration.of(state));
            if (row != null) {
                singles.computeIfAbsent(row, key -> new ArrayList<>()).add(declared.get(state));
            }
        }
        List<State> states = new ArrayList<>();
        for (int row = 0; row < table.rows().size(); row++) {
            states.add(state(table.row(row), singles.getOrDefault(row, List.of())));
        }
        List<Transition> transitions = new ArrayList<>();
        for (int row = 0; row < table.rows().size(); row++) {
            for (Edge edge : table.row(row).edges()) {
                transitions.add(transition(
                        states.get(row).name(), edge, states.get(edge.target()).name()));
            }
        }
        Name initial = states.get(table.start().target()).name();
        if (table.start().label().operations().isEmpty()) {
            return new MinimalDefinition.Graph(states, List.of(initial), transitions);
        }
        // Entry effects have moved onto the transitions, so the initial state's entry effects need a transition too.
        State start = State.plain(freshName("start"));
        states.add(0, start);
        transitions.add(0, transition(start.name(), table.start(), initial));
        return new MinimalDefinition.Graph(states, List.of(start.name()), transitions);
    }

    /**
     * Returns the state that is declared for a row.
     *
     * @param alone the declared states that map to this row when only they are active; the first of them gives the new
     *     state its name
     */
    private State state(Row row, List<State> alone) {
        List<Name> was = new ArrayList<>();
        alone.forEach(state -> {
            was.add(state.name());
            was.addAll(state.was());
        });
        Name stateName =
                alone.isEmpty() ? freshName(String.join("+", table.names(row.configuration()))) : was.remove(0);
        return State.builder(stateName)
                .description(alone.isEmpty() ? null : alone.get(0).description())
                .isFinal(row.done())
                .accepting(row.accepting() && !row.done())
                .tags(List.copyOf(row.tags()))
                .was(was)
                .allow(alone.isEmpty() ? List.of() : alone.get(0).allow())
                .build();
    }

    private Transition transition(Name source, Edge edge, Name target) {
        Label label = edge.label();
        boolean always = edge.trigger() == Edge.ALWAYS;
        Condition guard = label.guard();
        List<Requirement> conditions = guard == null ? List.of() : Lists.map(guard.clauses(), Clause::written);
        return Transition.builder(place)
                .sources(List.of(source))
                .trigger(always ? Transition.Trigger.ALWAYS : Transition.Trigger.EVENT)
                .events(always ? List.of() : List.of(name(table.triggerName(edge.trigger()))))
                .guard(conditions.size() == 1 ? conditions.get(0).condition() : null)
                .reason(conditions.size() == 1 ? conditions.get(0).reason() : null)
                .requirements(conditions.size() == 1 ? List.of() : conditions)
                .effects(label.operations().stream().map(this::effect).toList())
                .targets(List.of(target))
                .build();
    }

    private Effect effect(Operation operation) {
        List<Effect.Update> updates = operation.entries().stream()
                .map(assignment ->
                        new Effect.Update(name(assignment.target().field().name()), assignment.written()))
                .toList();
        return operation.kind() == Operation.Kind.SET
                ? Effect.setting(updates).orElseThrow()
                : new Effect(Effect.Kind.valueOf(operation.kind().name()), name(operation.name()), updates);
    }

    private Name freshName(String wanted) {
        String name = wanted;
        for (int copy = 2; !usedNames.add(name); copy++) {
            name = wanted + " " + copy;
        }
        return name(name);
    }

    private Name name(String text) {
        return new Name(text, place);
    }
}
