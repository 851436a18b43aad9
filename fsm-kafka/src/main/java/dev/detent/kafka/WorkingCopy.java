package dev.detent.kafka;

import dev.detent.PermanentFailureException;
import dev.detent.StepFailedException;
import dev.detent.internal.driver.AttemptDisposition;
import dev.detent.internal.driver.Command;
import dev.detent.internal.driver.InstanceDriver;
import dev.detent.internal.driver.LaunchPolicy;
import dev.detent.internal.driver.Progress;
import dev.detent.internal.driver.RunningAttempt;
import dev.detent.internal.driver.StepResult;
import dev.detent.internal.pending.UnusableResult;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.TaskAttempt;
import dev.detent.kafka.StepOutcome.Kind;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An instance in memory, which a {@link RecordHandler} drives. Each result is reported, and its records are added to a
 * list. A step whose snapshot or records are too large for Kafka is undone, and is reported as a step that failed.
 */
final class WorkingCopy<S, E, C> {
    /**
     * The most due steps for one input or deadline. Their records are kept in memory until the handler ends, and share
     * one transaction.
     */
    private static final int MAX_DUE_STEPS = 10_000;

    /** How much of a task's error is kept if the instance has no room for all of it. */
    private static final int SHORT_ERROR_CHARS = 50;

    final Interpreter<S, E, C> instance;
    final OutstandingRequests<C> requests;

    private final ProcessorCore<S, E, C> core;
    private final RecordHandler.Limits limits;
    private final StepRecords<S, E, C> records;
    private final List<Object> out;

    private int dueSteps;
    private boolean hasStepped;
    private @Nullable Throwable reportedFailure;

    WorkingCopy(
            ProcessorCore<S, E, C> core,
            RecordHandler.Limits limits,
            Interpreter<S, E, C> instance,
            Map<String, StoredValue.Requested> requested,
            List<Object> out) {
        this.core = core;
        this.limits = limits;
        this.instance = instance;
        this.out = out;
        records = new StepRecords<>(core.outcomes, instance, limits.stored(), limits.sent());
        requests = new OutstandingRequests<>(instance, requested);
    }

    /**
     * Carries out the command. Returns false if one of the handler's limits stopped the command before its own step.
     *
     * @throws StepFailedException if a step failed
     */
    boolean drive(Command<E> command) {
        var driver = new InstanceDriver<>(
                instance, core.reporter, requests.attempts, LaunchPolicy.BACKGROUND, this::allowsStep, command);
        while (true) {
            Progress<S, E, C> progress = driver.next();
            if (progress instanceof Progress.Finished<S, E, C> finished) {
                return !finished.orThrow().overBudget();
            } else if (progress instanceof Progress.Suspended<S, E, C> suspended) {
                // A stream thread has nothing else to do meanwhile.
                suspended.action().whenEnded(limits.actionTimeout()).join();
            } else if (progress instanceof Progress.Launch<S, E, C> launch) {
                request(launch.attempt());
            } else if (progress instanceof StepResult.Stepped<S, E, C> step) {
                report(addRecords(step, driver));
            } else if (progress instanceof StepResult.AttemptEnded<S, E, C> ended) {
                report(addRecords(ended, driver));
            } else {
                report((StepResult<S, E, C>) progress);
            }
        }
    }

    /** Allows the first due step however late it is, so that every handler makes progress. */
    private boolean allowsStep(boolean isDue) {
        boolean hasTooManyDue = isDue && (dueSteps == MAX_DUE_STEPS || (dueSteps > 0 && core.now() >= limits.until()));
        if (hasTooManyDue || !hasTimeForStep()) {
            return false;
        }
        dueSteps += isDue ? 1 : 0;
        hasStepped = true;
        return true;
    }

    /** Returns whether another step may be taken. The first may, however little time the transaction has left. */
    boolean hasTimeForStep() {
        return !hasStepped || limits.hasTime().getAsBoolean();
    }

    private void report(StepResult<S, E, C> result) {
        if (result instanceof StepResult.Failed<S, E, C> failed) {
            reportedFailure = failed.failure();
        }
        result.report(core.reporter, instance);
    }

    @SuppressWarnings("ReferenceEquality") // The question is about this very exception.
    boolean hasReported(Throwable failure) {
        return failure == reportedFailure;
    }

    private StepResult<S, E, C> addRecords(StepResult.Stepped<S, E, C> step, InstanceDriver<S, E, C> driver) {
        try {
            out.addAll(records.of(step));
            return step;
        } catch (StepFailedException tooLarge) {
            records.forgetSnapshot();
            return driver.reject(tooLarge);
        }
    }

    private StepResult<S, E, C> addRecords(StepResult.AttemptEnded<S, E, C> ended, InstanceDriver<S, E, C> driver) {
        AttemptDisposition disposition = ended.disposition();
        if (disposition == AttemptDisposition.LATE && ended.result().failure().isEmpty()) {
            out.add(records.lateResult(ended.result().attempt()));
        }
        boolean counted = disposition == AttemptDisposition.SUCCEEDED || disposition == AttemptDisposition.FAILED;
        if (!counted || records.hasRoomForEnding()) {
            return ended;
        }
        records.forgetSnapshot();
        return driver.replace(ended, shortened(ended.result()));
    }

    /** Returns a result that fits in the room which each step leaves for one. */
    private static <C> TaskAttempt.Result<C> shortened(TaskAttempt.Result<C> result) {
        Throwable failure = result.failure().orElse(null);
        if (failure == null) {
            return result.attempt().succeeded(new UnusableResult(TaskRequest.RESULT_TOO_LARGE));
        }
        String error = Utf8.prefix(String.valueOf(failure.getMessage()), SHORT_ERROR_CHARS);
        return result.attempt()
                .failed(
                        failure instanceof PermanentFailureException
                                ? new PermanentFailureException(error, failure)
                                : new RuntimeException(error, failure));
    }

    private void request(RunningAttempt<C> attempt) {
        try {
            out.add(records.request(attempt.attempt(), attempt.begin(core.now())));
        } catch (StepFailedException tooLarge) {
            attempt.dismiss();
            throw tooLarge;
        }
    }

    /** Adds the outcome of a restore or a purge, which takes no step. */
    void publish(Kind kind) {
        out.add(records.withoutStep(kind));
    }

    /** Refuses a name that matches no constant of the events' enum. */
    void refuseUnknown(String event) {
        out.add(records.unknownEvent(event));
        core.reporter.refusedUnknown(instance);
    }

    StoredValue stored() {
        long wake = requests.attempts.nextWakeTime(instance.pendingWork());
        return new StoredValue(records.snapshot(), wake, 0, null, instance.enteredAt(), requests.unanswered());
    }
}
