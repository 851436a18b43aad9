package dev.detent.model;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The task of one state. Several states may run the task of one name, each with settings of its own. */
public interface TaskModel {
    /** Returns the name to which the task's Java code is bound. */
    String name();

    /** Returns the greatest number of attempts, counting the first. */
    int attempts();

    /** Returns the wait before the second attempt. */
    Duration backoff();

    /** Returns the time limit of each attempt, if there is one. */
    Optional<Duration> timeout();

    /** Returns the declared fields of the task's result. */
    List<FieldModel> result();

    /** Returns the text of the expression that gives the key of each invocation, if the task has one. */
    Optional<String> key();

    /** Returns the task that takes this one back, if there is one. */
    Optional<TaskModel> undo();

    /** Returns the position at which the state names the task. */
    SourcePosition position();
}
