package dev.detent.kafka;

import dev.detent.Outcome;
import dev.detent.StepFailedException;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.driver.StepResult;
import dev.detent.internal.json.JsonObject;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.OutcomeJson;
import dev.detent.internal.step.TaskAttempt;
import dev.detent.kafka.StepOutcome.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the records of one instance's steps. A record that Kafka would refuse is a {@link StepFailedException}. */
final class StepRecords<S, E, C> {
    /** The room for the line that follows a snapshot in the store, apart from its requests. */
    private static final int NOTES_BYTES = 128;

    /** The room in that line for one request. */
    private static final int REQUEST_NOTES_BYTES = 160;

    /** The room for what a task's request adds to a snapshot, or for a short error when the task ends. */
    private static final int TASK_BYTES = 512;

    private final OutcomeJson<S, E> outcomes;
    private final Interpreter<S, E, C> instance;
    private final RecordLimit stored;
    private final RecordLimit sent;
    private @Nullable String snapshot;
    private long snapshotRevision;

    StepRecords(OutcomeJson<S, E> outcomes, Interpreter<S, E, C> instance, RecordLimit stored, RecordLimit sent) {
        this.outcomes = outcomes;
        this.instance = instance;
        this.stored = stored;
        this.sent = sent;
    }

    /** Returns the instance's snapshot, which is written once for each revision. */
    String snapshot() {
        if (snapshot == null || snapshotRevision != instance.revision()) {
            snapshot = instance.snapshot();
            snapshotRevision = instance.revision();
        }
        return snapshot;
    }

    /** Must be called when a step is undone, because another step will then make the same revision. */
    void forgetSnapshot() {
        snapshot = null;
    }

    /** Returns whether the instance can be stored with the result of an attempt that it has just recorded. */
    boolean hasRoomForEnding() {
        return stored.less(reservedBytes(waitingTasks())).fits(snapshot());
    }

    /** Returns the outcome of a step, its messages, and the late results that it leaves behind. */
    List<Object> of(StepResult.Stepped<S, E, C> step) {
        Outcome<S, E> outcome = step.outcome();
        if (outcome == null) {
            return List.of();
        }
        if (!(outcome instanceof Outcome.Refused)) {
            requireRoom();
        }
        JsonObject json = outcomes.write(outcome, instance);
        if (step.origin() == StepResult.Origin.START) {
            json.with("outcome", MessageText.kebabCase(Kind.STARTED));
        }
        List<Object> records = new ArrayList<>(List.of(checked(json)));
        if (outcome instanceof Outcome.Applied<S, E> applied) {
            for (int i = 0; i < applied.emitted().size(); i++) {
                Message message = Message.of(applied.emitted().get(i), instance.revision(), i, snapshot());
                sent.require(message.toString(), "a message");
                records.add(message);
            }
            instance.lateAttemptsOf(applied).forEach(attempt -> records.add(lateResult(attempt)));
        }
        return records;
    }

    /** Returns the outcome of a restore or a purge. */
    StepOutcome withoutStep(Kind kind) {
        if (kind == Kind.RESTORED) {
            requireRoom();
        }
        return checked(outcomes.write(MessageText.kebabCase(kind), instance));
    }

    StepOutcome unknownEvent(String event) {
        return checked(outcomes.writeUnknownEvent(event, instance));
    }

    StepOutcome lateResult(TaskAttempt<C> attempt) {
        return checked(outcomes.writeLateResult(attempt, instance));
    }

    /** Returns the request for an attempt. Its answer has the same key and headers, and so has the same room. */
    TaskRequest request(TaskAttempt<C> attempt, long deadline) {
        TaskRequest request = TaskRequest.of(attempt, deadline, sent, snapshot());
        sent.require(request.toString(), "a task's request");
        return request;
    }

    private StepOutcome checked(JsonObject outcome) {
        sent.require(outcome.toString(), "the outcome");
        return new StepOutcome(outcome);
    }

    /** Checks that the instance can be stored, and that its tasks can be requested and can end. */
    private void requireRoom() {
        int tasks = waitingTasks();
        (tasks == 0 ? stored : sent).less(reservedBytes(tasks)).require(snapshot(), "the instance");
    }

    private static int reservedBytes(int waitingTasks) {
        return NOTES_BYTES + waitingTasks * (REQUEST_NOTES_BYTES + TASK_BYTES);
    }

    private int waitingTasks() {
        return instance.hasPendingWork()
                ? (int) instance.pendingWork().invocations().stream()
                        .filter(Invocation::isWaiting)
                        .count()
                : 0;
    }
}
