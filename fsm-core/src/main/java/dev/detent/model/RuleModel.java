package dev.detent.model;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A claim about every run of a workflow. */
public interface RuleModel {
    /** The kinds of rule. */
    enum Kind {
        /** Claims that no step leaves the source state and later enters the target state. */
        FORBID,
        /** Claims that no contiguous part of any run matches the pattern. */
        NEVER,
        /** Claims that every run that comes to rest in an accepting state matches the pattern as a whole. */
        MUST,
        /**
         * Claims that the condition is true whenever an instance is at rest, and in the source state if there is one.
         */
        INVARIANT,
        /** Claims that once the source state is entered, a run can always still enter one of the goals. */
        EVENTUALLY
    }

    /** Returns the rule's name. */
    String name();

    /** Returns the kind of rule. */
    Kind kind();

    /** Returns the text of the condition on the starting data, if the rule applies only to some instances. */
    Optional<String> given();

    /** Returns the text of the pattern, if the kind is {@link Kind#NEVER} or {@link Kind#MUST}. */
    Optional<String> pattern();

    /** Returns the name of the state under {@code from} or {@code in}, if the rule has one. */
    Optional<String> source();

    /** Returns the name of the target state, if the kind is {@link Kind#FORBID}. */
    Optional<String> target();

    /** Returns the text of the condition, if the kind is {@link Kind#INVARIANT}. */
    Optional<String> condition();

    /** Returns the names of the states under {@code eventually}, or an empty list for another kind. */
    List<String> goals();

    /** Returns the time in which one of the goals must be entered, if the rule gives one. */
    Optional<Duration> within();

    /** Returns the position at which the rule is declared. */
    SourcePosition position();
}
