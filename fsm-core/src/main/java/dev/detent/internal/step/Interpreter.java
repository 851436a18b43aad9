package dev.detent.internal.step;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.Option;
import dev.detent.Outcome;
import dev.detent.PermanentFailureException;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.table.Duties;
import dev.detent.internal.table.Signal;
import dev.detent.internal.table.TaskPlan;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The inputs of an instance: the start, an event, {@code advance}, what has come due, and the result of a task.
 * Runtimes extend this, and only schedule and report. A step gives null if it is suspended, or if it has no outcome.
 */
public abstract class Interpreter<S, E, C> extends Stepper<S, E, C> {
    protected Interpreter(Program<S, E, C> program, @Nullable C context, Position position) {
        super(program, context, position);
    }

    /** Enters the initial state, in an interpreter that was made at {@link Positions#start}. */
    protected final Outcome.@Nullable Applied<S, E> stepStart() {
        try {
            return proceed(program.start, 0);
        } finally {
            leave();
        }
    }

    /** Call only when nothing is due. */
    protected final @Nullable Outcome<S, E> stepEvent(E event, @Nullable Object eventPayload) {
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
            Move<S, E, C> selected = select(first);
            if (selected != null) {
                return proceed(selected, 0);
            }
        } finally {
            leave();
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
        Outcome<S, E> outcome = stepEvent(known, eventPayload);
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
    protected final Outcome.@Nullable Applied<S, E> stepAlways() {
        try {
            if (!program.table.isAtRest(row())) {
                // Only an upgrade leaves an instance here: its state was complete before 'done' was added.
                IntStream.of(program.table.row(row()).triggers())
                        .filter(trigger -> program.table.schedule().is(Signal.Kind.COMPLETION, trigger))
                        .forEach(frame().raised::add);
            }
            Move<S, E, C> selected = following(row());
            return selected == null ? null : proceed(selected, 0);
        } finally {
            leave();
        }
    }

    /**
     * Takes the timer or the task's ending that is due first, as a step timed at its deadline. If no transition is
     * selected, it is used up all the same; if the step fails, it stays due.
     */
    protected final Outcome.@Nullable Applied<S, E> stepDue() {
        Due due = due();
        try {
            frame().happenAt(agenda().nextStep());
            frame().agenda = due.rest();
            Move<S, E, C> selected = offer(program.node(row()), due.trigger(), due.fields());
            if (selected == null) {
                commit(due.rest());
                return null;
            }
            return proceed(selected, 0);
        } finally {
            leave();
        }
    }

    /** @param rest the agenda once it is used up */
    record Due(int trigger, @Nullable Map<String, Object> fields, Agenda rest) {}

    /** Of a timer and an ending with one deadline, the timer is first: no deadline is bypassed. */
    final Due due() {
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
    protected final Receipt<C> receive(Launch.Result<C> result, long now) {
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
    protected final void collect(RunningAttempt<C> attempt, long now, Consumer<Receipt<C>> receipts) {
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

    /** Asks the guards of each event that the state takes. */
    protected final List<Option<E>> probeOptions() {
        return OptionProbe.options(this);
    }
}
