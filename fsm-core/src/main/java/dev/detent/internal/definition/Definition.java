package dev.detent.internal.definition;

import dev.detent.internal.expr.ParsedExpression;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A whole workflow. Nothing in it has been checked yet.
 *
 * @param states the top-level states
 * @param initial empty for the first state
 * @param events null if they are to be taken from the transitions
 * @param pattern if there is one, the states and transitions are none, or those that the compiler made of it
 * @param allow the codes to silence
 * @param prefixMatching whether a sent event that is not declared stands for the declared one that is its longest
 *     dotted prefix, or else for {@link #ANY_EVENT}
 * @param scxml whether it follows that standard where the YAML language is stricter: a state that completes raises
 *     {@link #doneEvent}, if that is declared; and transitions that can never be taken are only warned of
 * @param partial whether the front end had to leave out something that it reported, so that the graph is not all there
 */
public record Definition(
        Name name,
        int version,
        @Nullable String description,
        List<State> states,
        List<Name> initial,
        @Nullable List<Name> events,
        List<Transition> transitions,
        List<Rule> rules,
        FieldDeclarations schema,
        @Nullable PatternDeclaration pattern,
        boolean minimize,
        boolean nondeterministic,
        List<Name> allow,
        boolean prefixMatching,
        boolean scxml,
        boolean partial) {

    public static final String ANY_EVENT = "*";

    /** Returns a builder for a definition with version 1, no content, no list of events and every flag off. */
    public static DefinitionBuilder builder(Name name) {
        return new DefinitionBuilder(name);
    }

    /** Returns a builder that starts with every component of this definition. */
    public DefinitionBuilder toBuilder() {
        return new DefinitionBuilder(this);
    }

    /** What SCXML calls a state's completion. */
    public static String doneEvent(String state) {
        return "done.state." + state;
    }

    /** The same workflow, asking for redundant states to be merged. */
    public Definition minimized() {
        return toBuilder().minimize(true).build();
    }

    /** Every state of the tree, parents before their children. */
    public List<State> allStates() {
        List<State> all = new ArrayList<>();
        Deque<State> pending = new ArrayDeque<>(states);
        while (!pending.isEmpty()) {
            State state = pending.pop();
            all.add(state);
            for (int i = state.children().size() - 1; i >= 0; i--) {
                pending.push(state.children().get(i));
            }
        }
        return all;
    }

    /** The declared events; if there is no such list, the first mention of each in the transitions. */
    public List<Name> allEvents() {
        if (events != null) {
            return events;
        }
        Map<String, Name> mentioned = new LinkedHashMap<>();
        transitions.forEach(
                transition -> transition.events().forEach(name -> mentioned.putIfAbsent(name.text(), name)));
        return List.copyOf(mentioned.values());
    }

    /** Every expression: the guards, and the values of {@code set}. */
    public Stream<ParsedExpression> formulas() {
        Stream<ParsedExpression> values =
                effects().flatMap(effect -> effect.updates().stream()).map(Effect.Update::value);
        return Stream.concat(transitions.stream().map(Transition::guard).filter(Objects::nonNull), values);
    }

    /** Every mention of a Java guard. */
    public Stream<Name> guards() {
        return formulas()
                .flatMap(formula ->
                        formula.javaGuards().stream().map(call -> new Name(call.text(), formula.placeOf(call))));
    }

    /** Every state's task. */
    public Stream<TaskDeclaration> tasks() {
        return allStates().stream().map(State::task).filter(Objects::nonNull);
    }

    /** Every mention of an action. */
    public Stream<Name> actions() {
        return effects().filter(effect -> effect.kind() == Effect.Kind.DO).map(Effect::name);
    }

    /** Every effect that is written, on states and on transitions. */
    public Stream<Effect> effects() {
        return Stream.concat(
                allStates().stream()
                        .flatMap(state -> Stream.of(
                                        state.entry(),
                                        state.exit(),
                                        state.nesting().initialEffects())
                                .flatMap(List::stream)),
                transitions.stream().flatMap(transition -> transition.effects().stream()));
    }
}
