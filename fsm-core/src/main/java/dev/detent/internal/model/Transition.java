package dev.detent.internal.model;

import dev.detent.internal.diagnostic.Place;
import dev.detent.internal.expr.Formula;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A declared transition.
 *
 * @param sources any of these; {@link #ANY_STATE} stands for every top-level state that is not final
 * @param events any of these, if the trigger is {@link Trigger#EVENT}; else empty
 * @param targets empty if no state is left or entered
 * @param partial whether the front end had to leave out something that it reported, so that what this does is unknown
 */
public record Transition(
        Place place,
        @Nullable String description,
        List<Name> sources,
        Trigger trigger,
        List<Name> events,
        @Nullable Formula guard,
        @Nullable String reason,
        List<Effect> effects,
        List<Name> targets,
        boolean partial) {

    public static final String ANY_STATE = "*";

    /** The same transition between other states. */
    public Transition between(List<Name> newSources, List<Name> newTargets) {
        return new Transition(
                place, description, newSources, trigger, events, guard, reason, effects, newTargets, partial);
    }

    /** What makes a transition fire. */
    public enum Trigger {
        EVENT,
        ALWAYS,
        EPSILON
    }
}
