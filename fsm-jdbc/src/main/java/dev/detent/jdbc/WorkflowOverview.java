package dev.detent.jdbc;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What is wrong with a workflow's instances, and which of its versions are in use. Each count stops at {@link
 * #MAX_COUNT}, so an overview takes the same time however many instances there are.
 */
public interface WorkflowOverview {
    /** The count that stands for this many or more. */
    int MAX_COUNT = 10_000;

    /** Instances that have the same trouble. */
    interface Problem {
        /** The kinds of trouble, the most pressing first. */
        enum Kind {
            /** Work has been parked with one error. Errors that differ only in ids and long numbers count as one. */
            PARKED,
            /** The workflow's version cannot restore the instances. */
            STRANDED,
            /** A timer or a task has been due for over a minute, and no worker has taken it. */
            OVERDUE,
            /** The delivery of messages is failing, or has been due for over a minute. */
            UNDELIVERED
        }

        /** Returns the kind of trouble. */
        Kind kind();

        /** Returns the kind of work that is in trouble, or empty for stranded instances. */
        Optional<ParkedWork.Kind> work();

        /** Returns the name of the task, the trigger or the message, if the instances have one in common. */
        Optional<String> name();

        /** Returns the error of the instance that has had the trouble longest, if the trouble is a failure. */
        Optional<String> error();

        /** Returns when the first of the instances was parked, or its work became due, if that is known. */
        Optional<Instant> since();

        /** Returns the ids of the instances, with the one that has had the trouble longest first. */
        List<String> ids();

        /** Returns whether there is more work of this kind than was read, so that {@link #ids()} may lack some. */
        boolean isPartial();
    }

    /** A version that has been deployed. */
    interface Deployment {
        /** Returns the version's number. */
        int version();

        /** Returns when the version was first deployed. */
        Instant deployedAt();

        /** Returns the number of nodes whose workers run the version now. */
        int nodes();

        /** Returns the number of unfinished instances whose timers and tasks follow the version. */
        int instances();
    }

    /** The instances in one state. */
    interface Occupancy {
        /** Returns the number of instances in which the state is active. */
        int instances();

        /** Returns the time since which the state has been active in the instance that has been there longest. */
        Instant oldestEntry();
    }

    /**
     * Returns the problems by kind, and within a kind with the one that has the most instances first. If a kind has
     * over 20 errors, the rarest are listed together, with no name and no error.
     */
    List<Problem> problems();

    /** Returns the workflow's own version, and the others that have nodes or instances, the highest first. */
    List<Deployment> deployments();

    /** Returns the number of instances that have not finished. */
    int unfinished();

    /** Returns the number of instances that an operator has paused. */
    int paused();

    /** Returns the number of messages that are yet to be delivered, including those that were only just emitted. */
    int undeliveredMessages();
}
