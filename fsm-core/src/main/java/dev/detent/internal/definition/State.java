package dev.detent.internal.definition;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A declared state, with the states that are nested in it.
 *
 * @param was the state's former names
 * @param allow the diagnostic codes to silence for this state
 * @param defer the events that the state defers
 * @param compensates whether entering the state undoes the tasks that have run
 * @param output the data fields that a final state gives to the parent instance
 * @param partial whether the front end reported a problem with a setting and left that setting out
 */
public record State(
        Name name,
        @Nullable String description,
        boolean isFinal,
        boolean accepting,
        List<Effect> entry,
        List<Effect> exit,
        List<String> tags,
        List<Name> was,
        List<Name> allow,
        Nesting nesting,
        List<Name> defer,
        @Nullable TaskDeclaration task,
        @Nullable ChildrenDeclaration childInstances,
        boolean compensates,
        List<Name> output,
        boolean partial) {

    /** Returns a builder for a state with no settings and no children. */
    public static StateDefinitionBuilder builder(Name name) {
        return new StateDefinitionBuilder(name);
    }

    /** Returns a builder that starts with every component of this state. */
    public StateDefinitionBuilder toBuilder() {
        return new StateDefinitionBuilder(this);
    }

    /** Returns a state with no settings and no children. */
    public static State plain(Name name) {
        return builder(name).build();
    }

    public List<State> children() {
        return nesting.children();
    }

    /** Returns whether the state waits for a task, for child instances or for compensation. */
    public boolean hasWork() {
        return task != null || childInstances != null || compensates;
    }

    public State with(Nesting other) {
        return toBuilder().nesting(other).build();
    }

    /** Returns a copy of this state with another description and other former names. */
    public State withDescriptionAndFormerNames(@Nullable String newDescription, List<Name> formerNames) {
        return toBuilder().description(newDescription).was(formerNames).build();
    }
}
