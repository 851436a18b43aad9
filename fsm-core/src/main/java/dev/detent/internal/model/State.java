package dev.detent.internal.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A declared state, and the root of the tree of those nested in it.
 *
 * @param was its former names
 * @param allow the codes to silence for it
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
        List<State> children,
        boolean partial) {

    /** A state with no settings. */
    public static State plain(Name name) {
        return new State(
                name, null, false, false, List.of(), List.of(), List.of(), List.of(), List.of(), List.of(), false);
    }
}
