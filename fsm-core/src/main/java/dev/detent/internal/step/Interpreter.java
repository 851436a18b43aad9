package dev.detent.internal.step;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.InstanceView;
import dev.detent.Option;
import dev.detent.Outcome;
import dev.detent.PermanentFailureException;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.table.Duties;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Signal;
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
    public static final long UNKNOWN_TIME = Meters.UNKNOWN_TIME;

    private final @Nullable String id;
    private final @Nullable InstanceHandle<S, C> handle;

    /** Makes the interpreter of an instance that a runtime keeps under an id. */
    public Interpreter(Program<S, E, C> program, String id, @Nullable C context, Position position) {
        super(program, program.checkContext(context), position);
        this.id = id;
        handle = null;
    }

    /**
     * Makes the interpreter of a sync instance.
     *
     * @param context one that {@link Program#checkContext} has passed
     */
    public Interpreter(Program<S, E, C> program, InstanceHandle<S, C> handle, @Nullable C context, Position position) {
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

    /** Enters the initial state, in an interpreter that was made at {@link Positions#start}. */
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
        Move<S, E, C> first = program.firstMove(row(), number);
        if (first == null) {
            return withoutMove(program.node(row()), event, number, eventPayload);
        }
        if (first.payloadReader != null) {
            try {
                loadPayload(first.payloadReader, eventPayload);
            } catch (BadValueException bad) {
                return new RefusedStep<>(first.outcome.source, event, Outcome.Why.BAD_PAYLOAD, null, bad.getMessage());
            } catch (RuntimeException cause) {
                throw Failures.ofPayload(program, event, cause);
            }
        }
        if (eventPayload != null) {
            payload = eventPayload;
        }
        try {
            Move<S, E, C> selected = MacrostepRunner.select(this, first);
            if (selected != null) {
                return MacrostepRunner.proceed(this, selected, 0);
            }
        } finally {
            endStep();
        }
        Node<S, E, C> node = program.node(row());
        // A guard may have changed the payload, so the fields that were read before it are the ones to keep.
        return node.defers(number)
                ? hold(node, event, number, eventPayload, () -> eventSlots.toMap(program.table.payloadOf(number)))
                : first.refusal;
    }

    private @Nullable Outcome<S, E> withoutMove(
            Node<S, E, C> node, E event, int number, @Nullable Object eventPayload) {
        if (number != Numbering.UNKNOWN) {
            return node.defers(number)
                    ? hold(
                            node,
                            event,
                            number,
                            eventPayload,
                            () -> Payloads.fields(program.table.payloadOf(number), eventPayload))
                    : new RefusedStep<>(
                            node.view, event, isDone() ? Outcome.Why.FINISHED : Outcome.Why.NOT_ALLOWED, null, null);
        }
        E known = program.eventLike(event);
        if (known == null) {
            return new RefusedStep<>(node.view, event, Outcome.Why.UNKNOWN_EVENT, null, null);
        }
        Outcome<S, E> outcome = send(known, eventPayload);
        if (outcome instanceof RefusedStep<S, E> refused) {
            return refused.sentAs(event);
        }
        return outcome instanceof AppliedStep<S, E> applied ? applied.sentAs(event) : outcome;
    }

    private Outcome<S, E> hold(
            Node<S, E, C> node,
            E event,
            int number,
            @Nullable Object eventPayload,
            Supplier<Map<String, Object>> fields) {
        if (agenda().held().size() >= Agenda.MOST_HELD) {
            return new RefusedStep<>(node.view, event, Outcome.Why.NOT_ALLOWED, null, Failures.TOO_MANY_HELD);
        }
        try {
            commit(agenda().with(new Agenda.Held(number, Payloads.whole(fields.get(), eventPayload))));
            return new DeferredStep<>(node.view, event);
        } catch (BadValueException bad) {
            return new RefusedStep<>(node.view, event, Outcome.Why.BAD_PAYLOAD, null, bad.getMessage());
        } catch (RuntimeException cause) {
            throw Failures.ofPayload(program, event, cause);
        }
    }

    /** Takes an {@code always} transition or a held event if one is enabled, and all that follows. */
    public Outcome.@Nullable Applied<S, E> advance() {
        try {
            if (!program.table.isAtRest(row())) {
                // Only an upgrade leaves an instance here: its state was complete before 'done' was added.
                IntStream.of(program.table.row(row()).triggers())
                        .filter(trigger -> program.table.schedule().is(Signal.Kind.COMPLETION, trigger))
                        .forEach(frame().raised::add);
            }
            Move<S, E, C> selected = MacrostepRunner.selectNext(this, row());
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
            frame().happenAt(agenda().nextStep());
            frame().agenda = due.rest();
            Move<S, E, C> selected = MacrostepRunner.selectFor(this, program.node(row()), due.trigger(), due.fields());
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
        if (trigger != Duties.NO_SIGNAL) {
            return program.table.triggerName(trigger);
        }
        Job job = agenda().endingAt(agenda().nextStep());
        Cue.Kind ending = job.status() == Job.Status.SUCCEEDED ? Cue.Kind.DONE : Cue.Kind.FAILED;
        return Cue.of(ending, program.table.schedule().taskOf(job.state()).name(), null)
                .head();
    }

    /** @param rest the agenda once it is used up */
    record Due(int trigger, @Nullable Map<String, Object> fields, Agenda rest) {}

    /** Of a timer and an ending with one deadline, the timer is first: no deadline is bypassed. */
    Due due() {
        long time = agenda().nextStep();
        return agenda().timerAt(time)
                .map(armed ->
                        new Due(armed.trigger(), null, agenda().with(new Agenda.Timer(armed.trigger(), Agenda.NEVER))))
                .orElseGet(() -> {
                    Job job = agenda().endingAt(time);
                    Duties duties = program.table.schedule().of(job.state());
                    return new Due(
                            job.status() == Job.Status.SUCCEEDED ? duties.done() : duties.failed(),
                            job.fields(),
                            agenda().with(job.over()));
                });
    }

    /**
     * Notes how an attempt ended. If that ends its task, a step is then due. The result is kept first, so that it is
     * not lost, and the task is not run again, if that step fails.
     */
    public Receipt<C> receive(Launch.Result<C> result, long now) {
        Launch<C> attempt = result.attempt();
        Job job = agenda().job(attempt.key()).filter(Job::isWaiting).orElse(null);
        if (job == null) {
            return new Receipt<>(Receipt.Kind.LATE, result);
        }
        TaskPlan plan = program.table.schedule().taskOf(job.state());
        Throwable failure = result.failure().orElse(null);
        if (failure == null) {
            // That of an attempt which has timed out counts too: the work is done.
            try {
                commit(agenda().with(job.succeeded(plan, result.value(), now)));
                return new Receipt<>(Receipt.Kind.SUCCEEDED, result);
            } catch (RuntimeException bad) {
                failure = new PermanentFailureException(
                        "the result of " + quote(plan.name()) + " does not fit: " + bad.getMessage(), bad);
            }
        } else if (attempt.number() != job.attempt()) {
            return new Receipt<>(Receipt.Kind.STALE, result);
        }
        commit(agenda().with(job.failed(plan, failure, now)));
        return new Receipt<>(Receipt.Kind.FAILED, attempt.failed(failure));
    }

    /**
     * Takes the news of an attempt. One that has timed out may still succeed; that result waits for the steps that were
     * due before it, so call this again after those.
     */
    public void collect(RunningAttempt<C> attempt, long now, Consumer<Receipt<C>> receipts) {
        if (!attempt.isSettled()
                && attempt.timesOut(now)
                && agenda().job(attempt.launch().key()).filter(Job::isWaiting).isPresent()) {
            receipts.accept(receive(attempt.launch().timedOut(), attempt.deadline()));
        }
        long ended = attempt.endedAt();
        if (ended != Agenda.NEVER && (!attempt.hasTimedOut() || agenda().nextStep() > ended)) {
            attempt.claim().ifPresent(result -> receipts.accept(receive(result, ended)));
        }
    }

    /** Returns the attempts that had succeeded, and whose state the step left before it had taken their result. */
    public List<Launch<C>> overtakenBy(Outcome.Applied<S, E> step) {
        return Lists.map(((AppliedStep<S, E>) step).leavings.overtaken(), job -> new Launch<>(this, job));
    }

    /** Asks the guards of each event that the state takes. */
    public List<Option<E>> options() {
        return OptionProbe.options(this);
    }
}
