package dev.detent.kafka;

import dev.detent.Outcome;
import dev.detent.StepFailedException;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.TaskAttempt;
import dev.detent.kafka.StepOutcome.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the records of one instance's steps. One that Kafka would refuse is a {@link StepFailedException}. */
final class StepRecords<S, E, C> {
    /** The room for the line that follows a snapshot in the store, apart from its requests. */
    private static final int NOTES_BYTES = 128;

    /** The room in that line for one request. */
    private static final int REQUEST_NOTES_BYTES = 160;

    /** The room for what a task's request adds to a snapshot, or for a short error when the task ends. */
    private static final int TASK_BYTES = 512;

    private final OutcomeWriter<S, E> outcomes;
    private final RecordLimit stored;
    private final RecordLimit sent;
    private @Nullable String snapshot;
    private long snapshotRevision;

    StepRecords(OutcomeWriter<S, E> outcomes, RecordLimit stored, RecordLimit sent) {
        this.outcomes = outcomes;
        this.stored = stored;
        this.sent = sent;
    }

    /** Returns the instance's snapshot, which is written once for each revision. */
    String snapshot(Interpreter<S, E, C> instance) {
        if (snapshot == null || snapshotRevision != instance.revision()) {
            snapshot = instance.snapshot();
            snapshotRevision = instance.revision();
        }
        return snapshot;
    }

    /** Call when a step is undone, since another step will then make the same revision. */
    void forgetSnapshot() {
        snapshot = null;
    }

    /** Checks that the instance can be stored, and that its tasks can be requested and can end. */
    void requireRoomFor(Interpreter<S, E, C> instance) {
        int tasks = waitingTasks(instance);
        (tasks == 0 ? stored : sent)
                .less(NOTES_BYTES + tasks * (REQUEST_NOTES_BYTES + TASK_BYTES))
                .require(snapshot(instance), "the instance");
    }

    /** Returns whether the instance can be stored with the ending of an attempt that it has just taken. */
    boolean hasRoomForEnding(Interpreter<S, E, C> instance) {
        return stored.less(NOTES_BYTES + waitingTasks(instance) * (REQUEST_NOTES_BYTES + TASK_BYTES))
                .fits(snapshot(instance));
    }

    private static int waitingTasks(Interpreter<?, ?, ?> instance) {
        return instance.hasPendingWork()
                ? (int) instance.pendingWork().invocations().stream()
                        .filter(Invocation::isWaiting)
                        .count()
                : 0;
    }

    /** Returns the outcome of a step, and its messages. The kind is that of the outcome if the step was applied. */
    List<Object> of(Kind kind, Interpreter<S, E, C> instance, Outcome<S, E> outcome) {
        List<Object> records = new ArrayList<>();
        if (outcome instanceof Outcome.Applied<S, E> step) {
            records.add(checked(outcomes.applied(kind, instance, step)));
            for (int i = 0; i < step.emitted().size(); i++) {
                Message message = Message.of(step.emitted().get(i), instance.revision(), i, snapshot(instance));
                sent.require(message.toString(), "a message");
                records.add(message);
            }
            instance.lateAttemptsOf(step).forEach(attempt -> records.add(checked(outcomes.late(instance, attempt))));
        } else if (outcome instanceof Outcome.Refused<S, E> refused) {
            records.add(checked(outcomes.refused(instance, refused)));
        } else if (outcome instanceof Outcome.Deferred<S, E> deferred) {
            records.add(checked(outcomes.deferred(instance, deferred.event())));
        }
        return records;
    }

    StepOutcome checked(StepOutcome outcome) {
        sent.require(outcome.toString(), "the outcome");
        return outcome;
    }

    /** An answer has its request's key and headers, so it has the same room. */
    TaskRequest request(Interpreter<S, E, C> instance, TaskAttempt<C> attempt, long deadline) {
        TaskRequest request = TaskRequest.of(attempt, deadline, sent, snapshot(instance));
        sent.require(request.toString(), "a task's request");
        return request;
    }
}
