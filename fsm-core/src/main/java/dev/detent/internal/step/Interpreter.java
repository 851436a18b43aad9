package dev.detent.internal.step;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.InstanceView;
import dev.detent.Option;
import dev.detent.Outcome;
import dev.detent.internal.binding.ValueNumbering;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.MissedRounds;
import dev.detent.internal.pending.Payloads;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.pending.Upkeep;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.StateSchedule;
import dev.detent.internal.table.Stimulus;
import dev.detent.internal.table.TaskPlan;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes the steps of one instance: the start, an event, {@code advance}, and work that is due. The driver decides which
 * step comes next. A method that takes a step returns null if the step is suspended, or if no transition was taken and
 * there is no event that needs an outcome. This class is not thread-safe.
 *
 * <p>An interpreter is one object with its {@link InstanceState} and its {@link StepContext}, so that resuming an
 * instance allocates once and a step follows no pointers between them.
 */
public final class Interpreter<S, E, C> extends StepContext<S, E, C> {
    /** The value of {@link #enteredAt()} when the time is not known, as when states are not timed. */
    public static final long UNKNOWN_TIME = WorkflowMeters.UNKNOWN_TIME;

    /**
     * The instance's id, or the handle of a sync instance. One field for both makes each instance eight bytes smaller.
     */
    private final Object identity;

    /** Makes the interpreter of an instance that a runtime keeps under an id. */
    public Interpreter(LinkedWorkflow<S, E, C> linked, String id, @Nullable C context, RestingState initial) {
        super(linked, linked.checkContext(context), initial);
        identity = id;
        evaluateTaskKeys();
    }

    /**
     * Makes the interpreter of a sync instance.
     *
     * @param context a context that {@link LinkedWorkflow#checkContext} has accepted
     */
    public Interpreter(
            LinkedWorkflow<S, E, C> linked, InstanceHandle<S, C> handle, @Nullable C context, RestingState initial) {
        super(linked, context, initial);
        identity = handle;
    }

    /** Makes an interpreter that has no context, and so can only be asked about the instance and its pending work. */
    public Interpreter(LinkedWorkflow<S, E, C> linked, String id, RestingState initial) {
        super(linked, null, initial);
        identity = id;
    }

    /** Gives their keys to the tasks that an upgrade has started, for which the context is needed. */
    public void evaluateTaskKeys() {
        if (hasPendingWork()) {
            commitPendingWork(withKeys(pendingWork()));
            endStep();
        }
    }

    @Override
    @Nullable
    String idOrNull() {
        return identity instanceof String id ? id : ((InstanceHandle<?, ?>) identity).idOrNull();
    }

    /** Returns the view of this instance that listeners are given. */
    @SuppressWarnings("unchecked") // The constructor took the handle with these types.
    InstanceView<S, C> view() {
        return identity instanceof String ? this : (InstanceHandle<S, C>) identity;
    }

    /** Returns a copy of the instance as last committed, for a report that is made after further steps. */
    public Interpreter<S, E, C> copy() {
        var copy = new Interpreter<>(linked, id(), contextOrNull(), committedState());
        copy.enteredAt = enteredAt;
        return copy;
    }

    /** Enters the initial state. The interpreter must have been made from {@link RestingState#beforeStart}. */
    public Outcome.@Nullable Applied<S, E> start() {
        try {
            if (family().awaitsStart()) {
                macrostep().pendingWork = pendingWork().with(family().started());
            }
            return MacrostepRunner.proceed(this, linked.start, 0);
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
        int number = linked.events.numberOf(event);
        LinkedMicrostep<S, E, C> first = cursor == null
                ? linked.firstMicrostep(row(), number)
                : number == ValueNumbering.UNKNOWN ? null : cursor.committed.on(number);
        if (first == null) {
            return refuseOrDefer(linkedRow(), event, number, eventPayload);
        }
        if (first.payloadReader != null) {
            try {
                loadPayload(first.payloadReader, eventPayload);
            } catch (BadValueException bad) {
                return new RefusedStep<>(linkedRow(), event, Outcome.Why.BAD_PAYLOAD, null, bad.getMessage());
            } catch (RuntimeException cause) {
                throw StepFailures.ofPayload(linked, event, cause);
            }
        }
        if (eventPayload != null) {
            payload = eventPayload;
        }
        try {
            LinkedMicrostep<S, E, C> selected =
                    cursor == null ? TableRow.walk(this, first) : cursor.committed.select(this, first);
            if (selected != null) {
                return MacrostepRunner.proceed(this, selected, 0);
            }
            if (first.computedRefusal != null && !linkedRow().defers(number)) {
                return first.computedRefusal.explain(this, first, this, this::setRunning);
            }
        } finally {
            endStep();
        }
        LinkedRow<S, E, C> linkedRow = linkedRow();
        // A guard may have changed the payload, so the deferred event keeps the fields that were read before the guards
        // ran.
        return linkedRow.defers(number)
                ? defer(linkedRow, event, number, eventPayload, () -> eventSlots.toMap(linked.table.payloadOf(number)))
                : first.refusal;
    }

    /** Returns the refusal of an event whose sender expected the instance to have another revision. */
    public Outcome<S, E> refuseStale(E event, long expected) {
        String reason =
                "the instance has revision " + revision() + ", and the event was meant for revision " + expected;
        return new RefusedStep<>(linkedRow(), event, Outcome.Why.STALE_REVISION, null, reason);
    }

    /** Returns the refusal of an event for an instance that is paused. */
    public Outcome<S, E> refusePaused(E event) {
        return new RefusedStep<>(linkedRow().allowing(List.of()), event, Outcome.Why.PAUSED, null, null);
    }

    /** Returns the refusal of an event for an instance that has been canceled. */
    public Outcome<S, E> refuseCanceled(E event) {
        return new RefusedStep<>(
                linkedRow().allowing(List.of()),
                event,
                Outcome.Why.FINISHED,
                null,
                "the instance was canceled in " + quote(linkedRow().name()));
    }

    private @Nullable Outcome<S, E> refuseOrDefer(
            LinkedRow<S, E, C> linkedRow, E event, int number, @Nullable Object eventPayload) {
        if (number != ValueNumbering.UNKNOWN) {
            return linkedRow.defers(number)
                    ? defer(
                            linkedRow,
                            event,
                            number,
                            eventPayload,
                            () -> Payloads.fields(linked.table.payloadOf(number), eventPayload))
                    : new RefusedStep<>(
                            linkedRow, event, isDone() ? Outcome.Why.FINISHED : Outcome.Why.NOT_ALLOWED, null, null);
        }
        E known = linked.eventByPrefix(event);
        if (known == null) {
            return new RefusedStep<>(linkedRow, event, Outcome.Why.UNKNOWN_EVENT, null, null);
        }
        Outcome<S, E> outcome = send(known, eventPayload);
        if (outcome instanceof RefusedStep<S, E> refused) {
            return refused.sentAs(event);
        }
        return outcome instanceof AppliedStep<S, E> applied ? applied.sentAs(event) : outcome;
    }

    private Outcome<S, E> defer(
            LinkedRow<S, E, C> linkedRow,
            E event,
            int number,
            @Nullable Object eventPayload,
            Supplier<Map<String, Object>> fields) {
        if (pendingWork().deferredEvents().size() >= PendingWork.MAX_DEFERRED_EVENTS) {
            return new RefusedStep<>(linkedRow, event, Outcome.Why.NOT_ALLOWED, null, StepFailures.TOO_MANY_DEFERRED);
        }
        try {
            commit(pendingWork()
                    .with(new PendingWork.QueuedEvent(
                            number,
                            Payloads.requireOnlyFields(linked.table.payloadOf(number), fields.get(), eventPayload))));
            return new DeferredStep<>(linkedRow, event);
        } catch (BadValueException bad) {
            return new RefusedStep<>(linkedRow, event, Outcome.Why.BAD_PAYLOAD, null, bad.getMessage());
        } catch (RuntimeException cause) {
            throw StepFailures.ofPayload(linked, event, cause);
        }
    }

    /** Takes an {@code always} transition or a deferred event if one is enabled, and then the rest of the step. */
    public Outcome.@Nullable Applied<S, E> advance() {
        try {
            // Only an upgrade leaves an instance with such a completion: the state was already complete when a 'done'
            // transition was added to it.
            linkedRow()
                    .dueCompletions()
                    .forEach(trigger -> macrostep().raised.add(new PendingWork.QueuedEvent(trigger, null)));

            LinkedMicrostep<S, E, C> selected = MacrostepRunner.selectNext(this, linkedRow());
            return selected == null ? null : MacrostepRunner.proceed(this, selected, 0);
        } finally {
            endStep();
        }
    }

    /**
     * Takes the timer or the end of a task that is due first, in a step whose time is that deadline. The trigger is
     * used up even if no transition is selected. If the step fails, the trigger stays due. A task's failure that no
     * transition takes is parked.
     */
    public Outcome.@Nullable Applied<S, E> takeDue(MissedRounds missedRounds) {
        DueTrigger due = due();
        if (due.isUpkeep()) {
            try {
                commit(upkeepAt(pendingWork().nextStepTime())
                        .afterStep(pendingWork(), configuration(), stagedData(), false));
                return null;
            } catch (Upkeep.UnstartableException failure) {
                throw StepFailures.ofPendingWork(this, failure);
            }
        }
        missedRounds.noteStep(due.trigger(), pendingWork(), linked.table.schedule());
        due.requireNoLoop(this, missedRounds);

        PendingWork remaining = due.remainingWork(this, missedRounds.until());
        try {
            macrostep().setTime(pendingWork().nextStepTime());
            macrostep().pendingWork = remaining;
            macrostep().missedRounds = missedRounds;
            LinkedMicrostep<S, E, C> selected =
                    MacrostepRunner.selectFor(this, linkedRow(), due.trigger(), due.fields());
            if (selected == null) {
                commit(dueEnding()
                        .filter(ended -> ended.status() == Invocation.Status.FAILED)
                        .map(failed -> pendingWork().with(failed.parked()))
                        .orElse(remaining));
                return null;
            }
            return MacrostepRunner.proceed(this, selected, 0);
        } finally {
            endStep();
        }
    }

    /** Does what {@link #advance} does, in a step whose time is in the past. */
    public Outcome.@Nullable Applied<S, E> advanceAt(long time) {
        macrostep().setTime(time);
        return advance();
    }

    /** Returns the invocation whose end {@link #takeDue} would take, or empty if it would take something else. */
    public Optional<Invocation> dueEnding() {
        return Optional.ofNullable(due().ending());
    }

    /** Queues the parked tasks again, each with its key and all its attempts. Returns their number. */
    public int retryParked() {
        int parked = (int) pendingWork().invocations().stream()
                .filter(Invocation::isParked)
                .count();
        if (parked > 0) {
            commit(withKeys(upkeepAt(now()).afterRetry(pendingWork())));
            endStep();
        }
        return parked;
    }

    /** Returns whether {@link #advance} has anything to try. */
    public boolean mayAdvance() {
        return !isCanceled()
                && (linkedRow().on(Edge.ALWAYS) != null
                        || linkedRow().dueCompletions().findAny().isPresent()
                        || pendingWork().deferredEvents().stream()
                                .anyMatch(deferred -> linkedRow().on(deferred.event()) != null));
    }

    /**
     * Returns whether a deferred event is kept here, because it is deferred again or a step may be about to take it.
     */
    public boolean keeps(PendingWork.QueuedEvent deferred) {
        return linkedRow().defers(deferred.event()) || mayAdvance();
    }

    public boolean defers(E event) {
        return linkedRow().defers(linked.events.numberOf(event));
    }

    /** Returns which of the instance's next steps may run a Java action. */
    public ActionForecast<E> forecast() {
        return new ActionForecast<>(this);
    }

    /** Returns the name of the trigger that {@link #takeDue} would take. The pending work must have a next step. */
    public String dueTrigger() {
        int trigger = due().trigger();
        if (trigger != StateSchedule.NO_TRIGGER) {
            return linked.table.triggerName(trigger);
        }
        Invocation invocation = dueEnding().orElse(null);
        if (invocation == null) {
            return family().awaitsStart() ? LinkedWorkflow.START : "(upkeep)";
        }
        Stimulus.Kind ending =
                invocation.status() == Invocation.Status.SUCCEEDED ? Stimulus.Kind.DONE : Stimulus.Kind.FAILED;
        return Stimulus.of(ending, planOf(invocation).name(), null).textWithoutPayload();
    }

    DueTrigger due() {
        return DueTrigger.firstOf(pendingWork(), linked.table);
    }

    /**
     * Returns whether the latest step has left another due: by a deadline that had passed, or by work that ended at
     * once. For an event that the instance has sent itself, see {@link #hasSentWithoutDelay}.
     */
    public boolean hasLeftStepDue() {
        boolean mayHave =
                !linked.deadlines.areAllFixed() || !pendingWork().invocations().isEmpty();
        return mayHave && !linked.table.sendsToItself() && pendingWork().nextStepTime() <= now();
    }

    /** Returns whether a step has sent the instance an event that was due at once. The clock plays no part in this. */
    public boolean hasSentWithoutDelay(@Nullable Outcome<S, E> outcome) {
        return linked.table.sendsToItself()
                && outcome instanceof AppliedStep<S, E> step
                && step.results.leavesStepDue();
    }

    /** Returns the declaration of the invocation's task. */
    public TaskPlan planOf(Invocation invocation) {
        return invocation.planIn(linked.table);
    }

    /** Returns the attempts that had succeeded, but whose state the step left before their result was taken. */
    public List<TaskAttempt<C>> lateAttemptsOf(Outcome.Applied<S, E> step) {
        return Lists.map(
                ((AppliedStep<S, E>) step).results.lateInvocations(),
                invocation -> new TaskAttempt<>(this, invocation));
    }

    /**
     * Returns an option for each event that the state takes, by asking the event's guards about the payload, if any.
     */
    public List<Option<E>> options(@Nullable Object given) {
        return OptionProbe.options(this, given);
    }

    /** Returns the option for one of the {@link #allowedEvents()}, with no payload. */
    public Option<E> option(E event) {
        return OptionProbe.option(this, event, null);
    }

    /** Returns the options of an instance that is paused. No guard is asked. */
    public List<Option<E>> optionsWhilePaused() {
        return OptionProbe.whilePaused(this);
    }
}
