package dev.detent.jdbc;

import dev.detent.model.WorkflowModel;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What an operator needs to know of one stored instance. Sensitive values are masked, in errors and reasons too. */
public interface InstanceDetails {
    /** Something that the instance waits for, or has yet to do. */
    interface PendingItem {
        /** The kinds of pending work. */
        enum Kind {
            /** The start of a child that has been created. */
            START,
            TIMER,
            TASK,
            UNDO,
            /** The wait for a state's children. */
            CHILDREN,
            /** The wait for the undos of a {@code compensate} state. */
            COMPENSATION,
            /** A deferred event. */
            EVENT,
            /** An undelivered message. */
            MESSAGE
        }

        /** Returns the kind of work. */
        PendingItem.Kind kind();

        /** Returns the name of the trigger, the task, the event or the message. */
        String name();

        /** Returns a phrase such as {@code waiting}, {@code due}, {@code attempt 2 of 3} or {@code parked}. */
        String status();

        /** Returns when the item is due, if it has a time. */
        Optional<Instant> due();
    }

    /** The latest error of work that is failing, or that of an attempt in the instance's present states. */
    interface Failure {
        /** Returns the kind of work that keeps failing, or empty for a single attempt. */
        Optional<ParkedWork.Kind> work();

        /** Returns the name of the work, or says which attempt it was. */
        String name();

        /** Returns a phrase such as {@code parked after 3 times} or {@code failed 1 time}. */
        String status();

        /** Returns whether the work is parked. */
        boolean isParked();

        /** Returns when a single attempt failed. */
        Optional<Instant> at();

        /** Returns the error's text. */
        String error();
    }

    /** What would become of an event if it were sent now, with no payload. */
    interface Prospect {
        /** The outcomes that can be foreseen. */
        enum Kind {
            APPLIED,
            DEFERRED,
            REFUSED,
            /** A guard would throw. */
            FAILED,
            /** The outcome depends on the payload, or on Java that only the service has. */
            UNKNOWN
        }

        /** Returns the event's name. */
        String event();

        /** Returns the outcome. */
        Prospect.Kind kind();

        /** Returns why the event would not be applied, or what that depends on. */
        Optional<String> reason();
    }

    /** Returns the instance's id, its stored states, its revision and its version. */
    StoredInstance stored();

    /** Returns the version that has read the instance, which for a stranded instance is not the current one. */
    WorkflowModel model();

    /** Returns the active leaves, under their names in {@link #model()}. */
    List<String> states();

    /** Returns whether the instance has finished or has been canceled. */
    boolean isDone();

    /** Returns the {@linkplain dev.detent.InstanceView#data() data}. */
    Map<String, Object> data();

    /** Returns the names of the data fields that are masked. */
    Set<String> maskedFields();

    /** Returns the instance that started this one, if this one is a child. */
    Optional<StoredInstance> parent();

    /** Returns the ids of the children of the active states, by their keys. */
    Map<String, String> childIds();

    /** Returns up to so many of the children that the instance has ever started. */
    List<StoredInstance> children(int limit);

    /** Returns the pending work, with at most 100 messages. */
    List<PendingItem> pendingWork();

    /** Returns the errors of the work that is failing, and then those of the attempts in the present states. */
    List<Failure> failures();

    /** Returns a prospect for each of the workflow's events, in written order. */
    List<Prospect> prospects();
}
