package dev.detent.kafka;

import static java.util.Objects.requireNonNull;

import dev.detent.Outcome;
import dev.detent.PermanentFailureException;
import dev.detent.StepFailedException;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.pending.UnusableResult;
import dev.detent.internal.step.AsyncActionCall;
import dev.detent.internal.step.AttemptDisposition;
import dev.detent.internal.step.EnumNames;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.NonStringKeys;
import dev.detent.internal.step.Reporter;
import dev.detent.internal.step.TaskAttempt;
import dev.detent.kafka.StepOutcome.Kind;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An instance in memory. It takes steps, reports them, and adds the records that they give rise to to a list. A step
 * whose snapshot or records are too large for Kafka is undone, and is reported as a step that failed.
 */
final class WorkingCopy<S, E, C> {
    /**
     * The most due steps for one input or deadline. Their records are kept in memory until the handler ends, and share
     * one transaction.
     */
    private static final int MAX_DUE_STEPS = 10_000;

    /** What is kept of a task's error if the instance has no room for all of it. */
    private static final int SHORT_ERROR_CHARS = 50;

    private final ProcessorCore<S, E, C> core;
    private final Reporter<S, E, C> reporter;
    private final RecordHandler.Limits limits;
    private final StepRecords<S, E, C> records;
    private final OutstandingRequests requests;
    private final List<Object> out;
    private Interpreter<S, E, C> instance;
    private int dueTaken;
    private boolean hasStepped;
    private @Nullable Throwable reportedFailure;

    /** Whether the instance was just upgraded, and has taken no step since. */
    private boolean justUpgraded;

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
        reporter = core.reporter;
        records = new StepRecords<>(core.outcomes, limits.stored(), limits.sent());
        requests = new OutstandingRequests(() -> this.instance.pendingWork(), requested);
    }

    Interpreter<S, E, C> instance() {
        return instance;
    }

    @SuppressWarnings("ReferenceEquality") // The question is about this very exception.
    boolean hasReported(Throwable failure) {
        return failure == reportedFailure;
    }

    /** Returns whether another step may be taken. The first may, however little time the transaction has left. */
    boolean hasTimeForStep() {
        return !hasStepped || limits.hasTime().getAsBoolean();
    }

    /** Gives the attempts that are out the time-outs that their tasks have gained or lost. */
    void upgraded() {
        justUpgraded = true;
        for (Invocation invocation : instance.pendingWork().invocations()) {
            if (invocation.isWaiting() && requests.isOut(invocation)) {
                long deadline = new TaskAttempt<>(instance, invocation).deadline(core.now());
                if ((deadline == PendingWork.NEVER) != (requests.nextTime(invocation) == PendingWork.NEVER)) {
                    requests.add(invocation, deadline);
                }
            }
        }
    }

    void start() {
        long began = reporter.begin();
        var started = (Outcome.Applied<S, E>)
                requireNonNull(step(instance::start, failure -> reporter.failed(instance, null, failure)));
        try {
            records.requireRoomFor(instance);
            out.addAll(records.of(Kind.STARTED, instance, started));
        } catch (StepFailedException tooLarge) {
            reporter.failedToStart(instance.id(), tooLarge);
            reportedFailure = tooLarge;
            throw tooLarge;
        }
        reporter.started(instance, started, began);
    }

    /** Adds the outcome of a restore or a purge, which takes no step. */
    void publish(Kind kind) {
        if (kind == Kind.RESTORED) {
            records.requireRoomFor(instance);
        }
        out.add(records.checked(core.outcomes.of(kind, instance)));
    }

    void send(String name, @Nullable Object payload, EnumNames enums, NonStringKeys keys) {
        E event = core.event(name).orElse(null);
        if (event == null) {
            out.add(records.checked(core.outcomes.unknown(instance, name)));
            reporter.refusedUnknown(instance);
        } else {
            Object given = keys.hideFromFields(core.program, event, payload);
            Object resolved = enums.resolveInPayload(core.program, event, given);
            settle(() -> instance.send(event, resolved), failure -> reporter.failed(instance, event, failure));
        }
    }

    void advance() {
        settle(instance::advance, failure -> reporter.failed(instance, null, failure));
    }

    void receive(TaskAttempt.Result<C> result, long time) {
        Interpreter<S, E, C> before = instance.copy();
        AttemptDisposition<C> receipt = instance.receive(result, time);
        if (instance.revision() != before.revision() && !records.hasRoomForEnding(instance)) {
            undo(before);
            receipt = instance.receive(shortened(result, receipt), time);
        }
        if (receipt.kind() == AttemptDisposition.Kind.LATE && result.failure().isEmpty()) {
            out.add(records.checked(core.outcomes.late(instance, result.attempt())));
        }
        reporter.received(instance, receipt);
    }

    /** Returns an ending that fits in the room which each step leaves for one. */
    private TaskAttempt.Result<C> shortened(TaskAttempt.Result<C> result, AttemptDisposition<C> receipt) {
        Throwable failure = receipt.result().failure().orElse(null);
        if (failure == null) {
            return result.attempt().succeeded(new UnusableResult(TaskRequest.RESULT_TOO_LARGE));
        }
        String error = Utf8.prefix(String.valueOf(failure.getMessage()), SHORT_ERROR_CHARS);
        return receipt.result()
                .attempt()
                .failed(
                        failure instanceof PermanentFailureException
                                ? new PermanentFailureException(error, failure)
                                : new RuntimeException(error, failure));
    }

    /**
     * Takes the steps and the time-outs that are due, in order of time. Returns false if one of the handler's limits
     * stopped this method. The first due step is taken however late it is.
     */
    boolean catchUp() {
        if (!instance.hasPendingWork()) {
            return true;
        }
        long now = core.now();
        for (; ; dueTaken++) {
            // A task that an upgrade brought is not asked for if the first step leaves its state.
            if (!justUpgraded) {
                request(now, false);
            }
            long step = instance.pendingWork().nextStepTime();
            Invocation slow = requests.firstToTimeOut(Math.min(now, step)).orElse(null);
            if (slow == null && step > now) {
                return true;
            } else if (dueTaken == MAX_DUE_STEPS
                    || (dueTaken > 0 && core.now() >= limits.until())
                    || !hasTimeForStep()) {
                return false;
            } else if (slow != null) {
                receive(new TaskAttempt<>(instance, slow).timedOut(), requests.nextTime(slow));
            } else {
                settle(instance::takeDue, failure -> reporter.failedDue(instance, failure));
            }
        }
    }

    /** Call last: the input, too, may make a retry needless. */
    void requestRetries() {
        if (instance.hasPendingWork()) {
            request(core.now(), true);
        }
    }

    private void request(long now, boolean retriesToo) {
        for (Invocation invocation : instance.pendingWork().launchable(now)) {
            if ((retriesToo || invocation.attempt() == 1)
                    && !requests.isOut(invocation)
                    && requests.nextTime(invocation) <= now) {
                TaskAttempt<C> attempt = new TaskAttempt<>(instance, invocation);
                out.add(records.request(instance, attempt, attempt.deadline(now)));
                requests.add(invocation, attempt.deadline(now));
            }
        }
    }

    StoredValue stored() {
        long wake = instance.hasPendingWork()
                ? Math.min(instance.pendingWork().nextStepTime(), requests.nextTime())
                : PendingWork.NEVER;
        return new StoredValue(records.snapshot(instance), wake, 0, null, instance.enteredAt(), requests.unanswered());
    }

    private void settle(Supplier<@Nullable Outcome<S, E>> step, Consumer<Throwable> failed) {
        long began = reporter.begin();
        Interpreter<S, E, C> before = instance.copy();
        Outcome<S, E> outcome = step(step, failed);
        if (outcome == null) {
            return;
        }
        try {
            if (instance.revision() != before.revision()) {
                records.requireRoomFor(instance);
            }
            out.addAll(records.of(Kind.APPLIED, instance, outcome));
        } catch (StepFailedException tooLarge) {
            undo(before);
            failed.accept(tooLarge);
            reportedFailure = tooLarge;
            throw tooLarge;
        }
        justUpgraded = false;
        reporter.settled(instance, outcome, began);
    }

    private void undo(Interpreter<S, E, C> before) {
        instance = before;
        records.forgetSnapshot();
    }

    /** Runs a step to its end. A stream thread has nothing else to do meanwhile, so it waits for async actions. */
    private @Nullable Outcome<S, E> step(Supplier<@Nullable Outcome<S, E>> step, Consumer<Throwable> failed) {
        hasStepped = true;
        try {
            Outcome<S, E> outcome = step.get();
            for (var awaited = instance.suspension(); awaited != null; awaited = instance.suspension()) {
                await(awaited);
                outcome = instance.resume();
            }
            return outcome;
        } catch (StepFailedException | Error failure) {
            failed.accept(failure);
            reportedFailure = failure;
            throw failure;
        }
    }

    private void await(AsyncActionCall<S, E, C> action) {
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        action.onEnd(() -> ended.complete(true));
        if (!ended.completeOnTimeout(false, limits.actionTimeout().toMillis(), TimeUnit.MILLISECONDS)
                .join()) {
            action.end(new TimeoutException("it did not end within " + limits.actionTimeout()));
        }
    }
}
