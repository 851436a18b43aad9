package dev.detent.model;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A declared transition of a {@link WorkflowModel}. A timer is a transition that has a {@link #timing()}. */
public interface TransitionModel {
    /** The source that stands for every top-level state that is not final. No state has this name. */
    String ANY_STATE = "*";

    /** The kinds of trigger that make a transition a candidate. */
    enum Trigger {
        /** Any one of the transition's events. */
        EVENT,
        /** A timer, which starts when the source is entered. */
        AFTER,
        /** A timer that is due at a timestamp. */
        AT,
        /** A timer that repeats while the source is active. */
        EVERY,
        /** No event: the transition is taken as soon as its guard is true. */
        ALWAYS,
        /** The success of the source's task, or the completion of the source. */
        DONE,
        /** The failure of the source's task. */
        FAILED,
        /** No event, in a nondeterministic workflow: the targets are active whenever the source is. */
        EPSILON
    }

    /** Returns the transition's description, if it has one. */
    Optional<String> description();

    /** Returns the names of the states from which the transition can be taken. One may be {@link #ANY_STATE}. */
    List<String> sources();

    /** Returns the kind of trigger. */
    Trigger trigger();

    /** Returns the names of the events if the trigger is {@link Trigger#EVENT}, or else an empty list. */
    List<String> events();

    /** Returns the timer's delay if that is constant: it reads no data, has no months and follows no calendar. */
    Optional<Duration> delay();

    /** Returns the timer's delay or expression as text, such as {@code 1h30m} or {@code payBy + grace}. */
    Optional<String> timing();

    /** Returns the name of the calendar that the timer follows, if it follows one. */
    Optional<String> calendar();

    /** Returns whether the transition's timer, if it repeats, fires once for each round that it missed. */
    boolean catchesUp();

    /** Returns the text of the guard on one line, such as {@code amount > 0 && inStock()}, if there is a guard. */
    Optional<String> guard();

    /** Returns the reason that a refusal gives when the guard is false, if one is declared. */
    Optional<String> reason();

    /** Returns the conditions under {@code require}, which are tried in order after the guard. */
    List<RequirementModel> requirements();

    /** Returns the transition's own effects, in the order in which they run. */
    List<EffectModel> effects();

    /** Returns the names of the target states. The list is empty if the transition leaves and enters no state. */
    List<String> targets();

    /** Returns whether a source that contains the targets stays active. */
    boolean isInternal();

    /** Returns the position at which the transition is declared. */
    SourcePosition position();
}
