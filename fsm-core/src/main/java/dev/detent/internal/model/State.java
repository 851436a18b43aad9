package dev.detent.internal.model;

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

    /** A state with no settings. */
    public static State plain(Name name) {
        return plain(name, false, false);
    }

    /** A state with no settings but these. */
    public static State plain(Name name, boolean isFinal, boolean accepting) {
        return new State(
                name,
                null,
                isFinal,
                accepting,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                Nesting.NONE,
                List.of(),
                null,
                false);
    }

    public List<State> children() {
        return nesting.children();
    }

    public State with(Nesting other) {
        return new State(
                name, description, isFinal, accepting, entry, exit, tags, was, allow, other, defer, task, partial);
    }

    /** The same state, described otherwise and with other former names. */
    public State standingFor(@Nullable String newDescription, List<Name> formerNames) {
        return new State(
                name,
                newDescription,
                isFinal,
                accepting,
                entry,
                exit,
                tags,
                formerNames,
                allow,
                nesting,
                defer,
                task,
                partial);
    }
}
