package dev.detent.model;

import java.util.List;
import java.util.Optional;

/** A declared state of a {@link WorkflowModel}, with the states that are nested in it. */
public interface StateModel {
    /** The kinds of state. */
    enum Kind {
        /** A state that has no children. */
        LEAF,
        /** A state that has one active child at a time. */
        COMPOUND,
        /** A state whose children, its regions, are all active together. */
        PARALLEL,
        /** A history state that stands for the children of its parent that were last active. */
        SHALLOW_HISTORY,
        /** A history state that stands for the leaves within its parent that were last active. */
        DEEP_HISTORY
    }

    /** Returns the state's name, which is unique in the whole workflow. */
    String name();

    /** Returns the state's description, if it has one. */
    Optional<String> description();

    /** Returns the kind of state. */
    Kind kind();

    /** Returns the name of the state that contains this one, or empty at the top level. */
    Optional<String> parent();

    /** Returns the states that are nested directly in this one, including its history states. */
    List<StateModel> substates();

    /**
     * Returns the names of the states that are entered by default. For a compound state, they are the declared initial
     * states, or else the first child that is not a history state. For a history state, they are its declared default,
     * if it has one. The list is empty for the other kinds.
     */
    List<String> initial();

    /** Returns the effects that run when {@link #initial()} is followed. Only SCXML can declare them. */
    List<EffectModel> initialEffects();

    /** Returns whether the state is final. */
    boolean isFinal();

    /** Returns whether the state is declared as accepting. A run may also end in a final state that is not. */
    boolean isAccepting();

    /** Returns false if the compiler found that no run reaches the state, even if that warning is silenced. */
    boolean isReachable();

    /** Returns the effects that run when the state is entered. */
    List<EffectModel> entry();

    /** Returns the effects that run when the state is left. */
    List<EffectModel> exit();

    /** Returns the task that entering the state starts, if there is one. */
    Optional<TaskModel> task();

    /** Returns the child instances that entering the state starts, if there are any. */
    Optional<ChildrenModel> children();

    /** Returns whether entering the state undoes the tasks that have run. */
    boolean compensates();

    /** Returns the names of the data fields that a final state gives to the parent instance. */
    List<String> output();

    /** Returns the names of the events that the state defers. */
    List<String> deferredEvents();

    /** Returns the state's own tags, without those of the states that contain it. */
    List<String> tags();

    /** Returns the names that the state had in earlier versions, which are declared under {@code was}. */
    List<String> formerNames();

    /** Returns the position at which the state is declared. */
    SourcePosition position();
}
