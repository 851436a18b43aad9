package dev.detent.internal.definition;

import dev.detent.internal.expr.ParsedExpression;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A whole workflow as it was written. Nothing in a definition has been checked yet.
 *
 * @param states the top-level states
 * @param initial the initial states; empty if the workflow starts in its first state
 * @param events the declared events; null if the events are to be collected from the transitions
 * @param pattern the pattern that defines the workflow, or null. With a pattern, the states and transitions are either
 *     empty or were generated from the pattern by the compiler
 * @param allow the diagnostic codes to silence
 * @param prefixMatching whether a sent event that is not declared stands for the declared event that is its longest
 *     dotted prefix, or else for {@link #ANY_EVENT}
 * @param scxml whether the workflow follows SCXML where the YAML language is stricter. If so, a state that completes
 *     raises {@link #doneEvent} if that event is declared, and a transition that can never be taken is only a warning
 * @param partial whether the front end reported a problem and left something out, so that states or transitions may be
 *     missing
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
        List<CalendarDeclaration> calendars,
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

    /** Returns the name of the event that SCXML raises when a state completes. */
    public static String doneEvent(String state) {
        return "done.state." + state;
    }

    /** Returns a copy of this definition that asks for redundant states to be merged. */
    public Definition minimized() {
        return toBuilder().minimize(true).build();
    }

    /** Returns every state at any depth, with each parent before its children. */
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

    /**
     * Returns the declared events or, if there is no list of events, the first mention of each event in the
     * transitions.
     */
    public List<Name> allEvents() {
        if (events != null) {
            return events;
        }
        Map<String, Name> mentioned = new LinkedHashMap<>();
        transitions.forEach(
                transition -> transition.events().forEach(name -> mentioned.putIfAbsent(name.text(), name)));
        return List.copyOf(mentioned.values());
    }

    /** Returns every condition of a transition, and every value of a {@code set} or of a payload. */
    public Stream<ParsedExpression> expressions() {
        Stream<ParsedExpression> values =
                effects().flatMap(effect -> effect.updates().stream()).map(Effect.Update::value);
        Stream<ParsedExpression> conditions = transitions.stream()
                .flatMap(transition -> transition.conditions().stream())
                .map(Requirement::condition);
        return Stream.concat(conditions, values);
    }

    /** Returns every mention of a Java guard. */
    public Stream<Name> guards() {
        return expressions()
                .flatMap(parsed ->
                        parsed.javaGuards().stream().map(call -> new Name(call.text(), parsed.placeOf(call))));
    }

    /** Returns the task of every state that has one, each followed by its undo. */
    public Stream<TaskDeclaration> tasks() {
        return allStates().stream()
                .flatMap(state -> Stream.ofNullable(state.task()))
                .flatMap(task -> Stream.concat(Stream.of(task), Stream.ofNullable(task.undo())));
    }

    /** Returns every mention of a child workflow. */
    public Stream<Name> childWorkflows() {
        return allStates().stream()
                .flatMap(state -> Stream.ofNullable(state.childInstances()))
                .map(ChildrenDeclaration::workflow);
    }

    /** Returns every mention of an action. */
    public Stream<Name> actions() {
        return effects().filter(effect -> effect.kind() == Effect.Kind.DO).map(Effect::name);
    }

    /** Returns every effect that is written on a state or on a transition. */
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
