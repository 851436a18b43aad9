package dev.detent.internal.definition;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A declared state, and the root of the tree of those nested in it.
 *
 * @param was its former names
 * @param allow the codes to silence for it
 * @param defer the events that it holds back
 * @param partial whether the front end had to leave out a setting that it reported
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
        boolean partial) {

    /** Returns a builder for a state with no settings and no children. */
    public static StateDefinitionBuilder builder(Name name) {
        return new StateDefinitionBuilder(name);
    }

    /** Returns a builder that starts with every component of this state. */
    public StateDefinitionBuilder toBuilder() {
        return new StateDefinitionBuilder(this);
    }

    /** A state with no settings. */
    public static State plain(Name name) {
        return builder(name).build();
    }

    public List<State> children() {
        return nesting.children();
    }

    public State with(Nesting other) {
        return toBuilder().nesting(other).build();
    }

    /** The same state, described otherwise and with other former names. */
    public State standingFor(@Nullable String newDescription, List<Name> formerNames) {
        return toBuilder().description(newDescription).was(formerNames).build();
    }
}
