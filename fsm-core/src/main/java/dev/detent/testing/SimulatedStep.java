package dev.detent.testing;

import dev.detent.EmittedMessage;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What one step of a {@link Simulation} did, and where it left the instance. Sensitive values are masked. */
public interface SimulatedStep {
    /** What has become of the step. */
    enum Kind {
        /** The instance has started. */
        STARTED,
        /** An event or the end of a task was taken. */
        APPLIED,
        /** An event was deferred. */
        DEFERRED,
        /** Time has passed, and the timers that came due have fired. */
        WAITED,
        /** A guard's answer or the context was changed. */
        SET,
        /** The step was refused, and has changed nothing. */
        REFUSED,
        /** The step has failed, as it does if a value leaves its bounds. */
        FAILED
    }

    /** Returns the step's text without its values, or empty for the start. */
    Optional<String> name();

    /** Returns the values that came with the step, for the fields that the workflow declares. */
    Map<String, Object> payload();

    /** Returns what has become of the step. */
    Kind kind();

    /** Returns why the step was refused, or why it failed. */
    Optional<String> reason();

    /** Returns the simulated time after the step. */
    Instant now();

    /** Returns the active leaves, of which there are none after a start that failed. */
    List<String> states();

    /** Returns the names of the actions that would have run, in order. */
    List<String> actions();

    /** Returns the messages that were emitted, in order. */
    List<EmittedMessage> messages();

    /** Returns the instance's data. */
    Map<String, Object> data();

    /** Returns the names of the tasks, the undos and the children whose failure no transition has taken. */
    List<String> parked();

    /** Returns the active leaves of each child, by the child's key. */
    Map<String, List<String>> children();

    /** Returns the deferred events that were dropped, because no active state took them or still deferred them. */
    List<String> dropped();

    /** Returns whether the instance is in a state in which a run may end. */
    boolean isAccepting();

    /** Returns whether the instance has finished. */
    boolean isDone();
}
