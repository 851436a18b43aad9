package dev.detent.internal.definition;

import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.expr.ParsedExpression;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A declared transition.
 *
 * @param sources any of these; {@link #ANY_STATE} stands for every top-level state that is not final
 * @param events any of these, if the trigger is {@link Trigger#EVENT}; else empty
 * @param delay if the trigger is {@link Trigger#AFTER}; else zero
 * @param targets empty if no state is left or entered
 * @param internal whether a source that contains the targets stays active
 * @param partial whether the front end had to leave out something that it reported, so that what this does is unknown
 */
public record Transition(
        SourceSpan place,
        @Nullable String description,
        List<Name> sources,
        Trigger trigger,
        List<Name> events,
        Duration delay,
        @Nullable ParsedExpression guard,
        @Nullable String reason,
        List<Effect> effects,
        List<Name> targets,
        boolean internal,
        boolean partial) {

    public static final String ANY_STATE = "*";

    /** Returns a builder for a transition that events trigger, with empty lists, no guard and every flag off. */
    public static TransitionDefinitionBuilder builder(SourceSpan place) {
        return new TransitionDefinitionBuilder(place);
    }

    /** Returns a builder that starts with every component of this transition. */
    public TransitionDefinitionBuilder toBuilder() {
        return new TransitionDefinitionBuilder(this);
    }

    /** The same transition between other states. */
    public Transition between(List<Name> newSources, List<Name> newTargets) {
        return toBuilder().sources(newSources).targets(newTargets).build();
    }

    /** What makes a transition fire. */
    public enum Trigger {
        EVENT,
        AFTER,
        ALWAYS,
        DONE,
        FAILED,
        EPSILON;

        /** Whether each source has a trigger of its own: its timer, its task or its completion. */
        public boolean isInternal() {
            return this == AFTER || this == DONE || this == FAILED;
        }
    }
}
