package dev.detent.internal.definition;

import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.expr.ParsedTemplate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A declared transition.
 *
 * @param sources the states from which the transition can be taken. {@link #ANY_STATE} stands for every top-level state
 *     that is not final
 * @param events the events that each trigger the transition if the trigger is {@link Trigger#EVENT}, or else empty
 * @param timer the timer if the trigger is {@link Trigger#TIMER} and the timer could be read, or else null
 * @param catchUp whether a repeating timer fires once for each round that it missed
 * @param requirements the conditions under {@code require}, which are tried after the guard
 * @param targets the target states; empty if the transition exits and enters no state
 * @param internal whether a source that contains the targets stays active
 * @param partial whether the front end reported a problem and left something out, so that what the transition does is
 *     unknown
 */
public record Transition(
        SourceSpan place,
        @Nullable String description,
        List<Name> sources,
        Trigger trigger,
        List<Name> events,
        @Nullable TimerDeclaration timer,
        boolean catchUp,
        @Nullable ParsedExpression guard,
        @Nullable ParsedTemplate reason,
        List<Requirement> requirements,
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

    /** Returns a copy of this transition with other sources and targets. */
    public Transition between(List<Name> newSources, List<Name> newTargets) {
        return toBuilder().sources(newSources).targets(newTargets).build();
    }

    public boolean isGuarded() {
        return guard != null || !requirements.isEmpty();
    }

    /** Returns the guard and then the requirements. One that has no reason of its own gets the transition's. */
    public List<Requirement> conditions() {
        return Stream.concat(
                        Stream.ofNullable(guard).map(condition -> new Requirement(condition, null)),
                        requirements.stream())
                .map(own -> own.reason() == null ? new Requirement(own.condition(), reason) : own)
                .toList();
    }

    /** Returns all the conditions as one expression, for display. Returns empty if there are none. */
    public Optional<ParsedExpression> wholeGuard() {
        return isGuarded()
                ? Optional.of(ParsedExpression.allOf(
                        conditions().stream().map(Requirement::condition).toList()))
                : Optional.empty();
    }

    /** The kinds of trigger that make a transition a candidate. */
    public enum Trigger {
        EVENT,
        TIMER,
        ALWAYS,
        DONE,
        FAILED,
        EPSILON;

        /**
         * Returns whether this is an internal trigger, which belongs to each source separately: the source's timer, the
         * end of its task, or its completion.
         */
        public boolean isInternal() {
            return this == TIMER || this == DONE || this == FAILED;
        }
    }
}
