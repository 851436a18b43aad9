package dev.detent.internal.step;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.InstanceView;
import dev.detent.Option;
import dev.detent.Outcome;
import dev.detent.PermanentFailureException;
import dev.detent.internal.binding.ValueNumbering;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.Payloads;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.StateSchedule;
import dev.detent.internal.table.Stimulus;
import dev.detent.internal.table.TaskPlan;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes the inputs of one instance: the start, an event, {@code advance}, what has come due, and the result of a task.
 * Every runtime holds one for each instance that it works on, and only schedules, stores and reports. A method that
 * takes a step returns null if the step is suspended, or if no transition was taken and there is no event to answer
 * for. This class is not thread-safe.
 *
 * <p>An interpreter is one object with its {@link InstanceState} and its {@link StepContext}, so that resuming an
 * instance allocates once and a step follows no pointers between them.
 */
public final class Interpreter<S, E, C> extends StepContext<S, E, C> {
    /** Stands for the time at which the state was entered, where states are not timed. */
    public static final long UNKNOWN_TIME = WorkflowMeters.UNKNOWN_TIME;

    private final @Nullable String id;
    private final @Nullable InstanceHandle<S, C> handle;

    /** Makes the interpreter of an instance that a runtime keeps under an id. */
    public Interpreter(LinkedWorkflow<S, E, C> program, String id, @Nullable C context, InitialState position) {
        super(program, program.checkContext(context), position);
        this.id = id;
        handle = null;
    }

    /**
     * Makes the interpreter of a sync instance.
     *
     * @param context one that {@link LinkedWorkflow#checkContext} has passed
     */
    public Interpreter(
            LinkedWorkflow<S, E, C> program, InstanceHandle<S, C> handle, @Nullable C context, InitialState position) {
        super(program, context, position);
        id = null;
        this.handle = handle;
    }

    @Override
    @Nullable
    String idOrNull() {
        return handle == null ? id : handle.idOrNull();
    }

    /** Returns the instance as listeners are given it. */
    InstanceView<S, C> view() {
        return handle == null ? this : handle;
    }

    /** Returns an instance that stays as this one is now, for a report or an undo after further steps. */
    public Interpreter<S, E, C> copy() {
        var copy = new Interpreter<>(program, id(), contextOrNull(), committedPosition());
        copy.enteredAt = enteredAt;
        return copy;
    }

    /** Enters the initial state, in an interpreter that was made at {@link InstanceFactory#start}. */
    public Outcome.@Nullable Applied<S, E> start() {
        try {
            return MacrostepRunner.proceed(this, program.start, 0);
        } finally {
            endStep();
        }
    }

    /** Continues a suspended step, once its {@link #suspension()} has ended. */
    public Outcome.@Nullable Applied<S, E> resume() {
        try {
            return MacrostepRunner.resume(this);
        } finally {
            endStep();
        }
    }

    /** Takes an event. The caller must first have taken the steps that are due. */
    public @Nullable Outcome<S, E> send(E event, @Nullable Object eventPayload) {
        int number = program.events.numberOf(event);
        LinkedMicrostep<S, E, C> first = program.firstMicrostep(row(), number);
        if (first == null) {
            return refuseOrDefer(program.row(row()), event, number, eventPayload);
        }
        if (first.payloadReader != null) {
            try {
                loadPayload(first.payloadReader, eventPayload);
            } catch (BadValueException bad) {
                return new RefusedStep<>(first.outcome.source, event, Outcome.Why.BAD_PAYLOAD, null, bad.getMessage());
            } catch (RuntimeException cause) {
                throw StepFailures.ofPayload(program, event, cause);
            }
        }
        if (eventPayload != null) {
            payload = eventPayload;
        }
        try {
            LinkedMicrostep<S, E, C> selected = MacrostepRunner.select(this, first);
            if (selected != null) {
                return MacrostepRunner.proceed(this, selected, 0);
            }
        } finally {
            endStep();
        }
        LinkedRow<S, E, C> node = program.row(row());
        // A guard may have changed the payload, so the fields that were read before it are the ones to keep.
        return node.defers(number)
                ? defer(node, event, number, eventPayload, () -> eventSlots.toMap(program.table.payloadOf(number)))
                : first.refusal;
    }

    private @Nullable Outcome<S, E> refuseOrDefer(
            LinkedRow<S, E, C> node, E event, int number, @Nullable Object eventPayload) {
        if (number != ValueNumbering.UNKNOWN) {
            return node.defers(number)
                    ? defer(
                            node,
                            event,
                            number,
                            eventPayload,
                            () -> Payloads.fields(program.table.payloadOf(number), eventPayload))
                    : new RefusedStep<>(
                            node.view, event, isDone() ? Outcome.Why.FINISHED : Outcome.Why.NOT_ALLOWED, null, null);
        }
        E known = program.eventByPrefix(event);
        if (known == null) {
            return new RefusedStep<>(node.view, event, Outcome.Why.UNKNOWN_EVENT, null, null);
        }
        Outcome<S, E> outcome = send(known, eventPayload);
        if (outcome instanceof RefusedStep<S, E> refused) {
            return refused.sentAs(event);
        }
        return outcome instanceof AppliedStep<S, E> applied ? applied.sentAs(event) : outcome;
    }

    private Outcome<S, E> defer(
            LinkedRow<S, E, C> node,
            E event,
            int number,
            @Nullable Object eventPayload,
            Supplier<Map<String, Object>> fields) {
        if (pendingWork().deferredEvents().size() >= PendingWork.MAX_DEFERRED_EVENTS) {
            return new RefusedStep<>(node.view, event, Outcome.Why.NOT_ALLOWED, null, StepFailures.TOO_MANY_DEFERRED);
        }
        try {
            commit(pendingWork()
                    .with(new PendingWork.DeferredEvent(number, Payloads.whole(fields.get(), eventPayload))));
            return new DeferredStep<>(node.view, event);
        } catch (BadValueException bad) {
            return new RefusedStep<>(node.view, event, Outcome.Why.BAD_PAYLOAD, null, bad.getMessage());
        } catch (RuntimeException cause) {
            throw StepFailures.ofPayload(program, event, cause);
        }
    }

    /** Takes an {@code always} transition or a held event if one is enabled, and all that follows. */
    public Outcome.@Nullable Applied<S, E> advance() {
        try {
            if (!program.table.isAtRest(row())) {
                // Only an upgrade leaves an instance here: its state was complete before 'done' was added.
                IntStream.of(program.table.row(row()).triggers())
                        .filter(trigger -> program.table.schedule().is(InternalTrigger.Kind.COMPLETION, trigger))
                        .forEach(frame().raised::add);
            }
            LinkedMicrostep<S, E, C> selected = MacrostepRunner.selectNext(this, row());
            return selected == null ? null : MacrostepRunner.proceed(this, selected, 0);
        } finally {
            endStep();
        }
    }

    /**
     * Takes the timer or the task's ending that is due first, as a step timed at its deadline. If no transition is
     * selected, it is used up all the same; if the step fails, it stays due.
     */
    public Outcome.@Nullable Applied<S, E> takeDue() {
        Due due = due();
        try {
            frame().happenAt(pendingWork().nextStepTime());
            frame().pendingWork = due.rest();
            LinkedMicrostep<S, E, C> selected =
                    MacrostepRunner.selectFor(this, program.row(row()), due.trigger(), due.fields());
            if (selected == null) {
                commit(due.rest());
                return null;
            }
            return MacrostepRunner.proceed(this, selected, 0);
        } finally {
            endStep();
        }
    }

    /** Returns the name of the trigger that {@link #takeDue} would take. The agenda must have a next step. */
    public String dueTrigger() {
        int trigger = due().trigger();
        if (trigger != StateSchedule.NO_TRIGGER) {
            return program.table.triggerName(trigger);
        }
        Invocation invocation = pendingWork().endingAt(pendingWork().nextStepTime());
        Stimulus.Kind ending =
                invocation.status() == Invocation.Status.SUCCEEDED ? Stimulus.Kind.DONE : Stimulus.Kind.FAILED;
        return Stimulus.of(
                        ending,
                        program.table.schedule().taskOf(invocation.state()).name(),
                        null)
                .head();
    }

    /** @param rest the agenda once it is used up */
    record Due(int trigger, @Nullable Map<String, Object> fields, PendingWork rest) {}

    /** Of a timer and an ending with one deadline, the timer is first: no deadline is bypassed. */
    Due due() {
        long time = pendingWork().nextStepTime();
        return pendingWork()
                .timerAt(time)
                .map(armed -> new Due(
                        armed.trigger(),
                        null,
                        pendingWork().with(new PendingWork.Timer(armed.trigger(), PendingWork.NEVER))))
                .orElseGet(() -> {
                    Invocation invocation = pendingWork().endingAt(time);
                    StateSchedule stateSchedule = program.table.schedule().of(invocation.state());
                    return new Due(
                            invocation.status() == Invocation.Status.SUCCEEDED
                                    ? stateSchedule.done()
                                    : stateSchedule.failed(),
                            invocation.fields(),
                            pendingWork().with(invocation.over()));
                });
    }

    /**
     * Notes how an attempt ended. If that ends its task, a step is then due. The result is kept first, so that it is
     * not lost, and the task is not run again, if that step fails.
     */
    public AttemptDisposition<C> receive(TaskAttempt.Result<C> result, long now) {
        TaskAttempt<C> attempt = result.attempt();
        Invocation invocation = pendingWork()
                .invocation(attempt.key())
                .filter(Invocation::isWaiting)
                .orElse(null);
        if (invocation == null) {
            return new AttemptDisposition<>(AttemptDisposition.Kind.LATE, result);
        }
        TaskPlan plan = program.table.schedule().taskOf(invocation.state());
        Throwable failure = result.failure().orElse(null);
        if (failure == null) {
            // That of an attempt which has timed out counts too: the work is done.
            try {
                commit(pendingWork().with(invocation.succeeded(plan, result.value(), now)));
                return new AttemptDisposition<>(AttemptDisposition.Kind.SUCCEEDED, result);
            } catch (RuntimeException bad) {
                failure = new PermanentFailureException(
                        "the result of " + quote(plan.name()) + " does not fit: " + bad.getMessage(), bad);
            }
        } else if (attempt.number() != invocation.attempt()) {
            return new AttemptDisposition<>(AttemptDisposition.Kind.STALE, result);
        }
        commit(pendingWork().with(invocation.failed(plan, failure, now)));
        return new AttemptDisposition<>(AttemptDisposition.Kind.FAILED, attempt.failed(failure));
    }

    /**
     * Takes the news of an attempt. One that has timed out may still succeed; that result waits for the steps that were
     * due before it, so call this again after those.
     */
    public void collect(RunningAttempt<C> attempt, long now, Consumer<AttemptDisposition<C>> receipts) {
        if (!attempt.isSettled()
                && attempt.timesOut(now)
                && pendingWork()
                        .invocation(attempt.attempt().key())
                        .filter(Invocation::isWaiting)
                        .isPresent()) {
            receipts.accept(receive(attempt.attempt().timedOut(), attempt.deadline()));
        }
        long ended = attempt.endedAt();
        if (ended != PendingWork.NEVER
                && (!attempt.hasTimedOut() || pendingWork().nextStepTime() > ended)) {
            attempt.claim().ifPresent(result -> receipts.accept(receive(result, ended)));
        }
    }

    /** Returns the attempts that had succeeded, and whose state the step left before it had taken their result. */
    public List<TaskAttempt<C>> overtakenBy(Outcome.Applied<S, E> step) {
        return Lists.map(
                ((AppliedStep<S, E>) step).results.overtaken(), invocation -> new TaskAttempt<>(this, invocation));
    }

    /** Asks the guards of each event that the state takes. */
    public List<Option<E>> options() {
        return OptionProbe.options(this);
    }
}
