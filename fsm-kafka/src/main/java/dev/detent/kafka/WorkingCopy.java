package dev.detent.kafka;

import static java.util.Objects.requireNonNull;

import dev.detent.Outcome;
import dev.detent.StepFailedException;
import dev.detent.internal.step.Agenda;
import dev.detent.internal.step.DetachedInstance;
import dev.detent.internal.step.EnumNames;
import dev.detent.internal.step.Job;
import dev.detent.internal.step.Launch;
import dev.detent.internal.step.Receipt;
import dev.detent.internal.step.Reporter;
import dev.detent.internal.step.Suspension;
import dev.detent.kafka.StepOutcome.Kind;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An instance in memory. It takes steps, reports them, and adds the records that they give rise to to a list. */
final class WorkingCopy<S, E, C> {
    /** The most due steps in one turn. Their records are held until it ends, and share its transaction. */
    private static final int MOST_DUE = 10_000;

    final DetachedInstance<S, E, C> instance;
    private final Engine<S, E, C> engine;
    private final Reporter<S, E, C> reporter;
    private final Duration actionTimeout;
    private final Requests requests;
    private final List<Object> out;
    private int dueTaken;

    /** Whether the instance was just upgraded, and has taken no step since. */
    private boolean justUpgraded;

    WorkingCopy(
            Engine<S, E, C> engine,
            Duration actionTimeout,
            DetachedInstance<S, E, C> instance,
            Map<String, Stored.Requested> requested,
            List<Object> out) {
        this.engine = engine;
        this.actionTimeout = actionTimeout;
        this.instance = instance;
        this.out = out;
        reporter = engine.reporter;
        requests = new Requests(instance, requested);
    }

    /** Gives the attempts that are out the time-outs that their tasks have gained or lost. */
    void upgraded() {
        justUpgraded = true;
        for (Job job : instance.agenda().jobs()) {
            if (job.isWaiting() && requests.isOut(job)) {
                long deadline = new Launch<>(instance, job).deadline(engine.now());
                if ((deadline == Agenda.NEVER) != (requests.nextTime(job) == Agenda.NEVER)) {
                    requests.add(job, deadline);
                }
            }
        }
    }

    void start() {
        long began = reporter.begin();
        var started = (Outcome.Applied<S, E>)
                requireNonNull(step(instance::start, failure -> reporter.failed(instance, null, failure)));
        reporter.started(instance, started, began);
        publish(Kind.STARTED, started);
    }

    void send(String name, @Nullable Object payload) {
        E event = engine.event(name).orElse(null);
        if (event == null) {
            reporter.refusedUnknown(instance);
            out.add(engine.outcomes.unknown(instance, name));
        } else {
            Object respelt = EnumNames.inPayload(engine.program, event, payload);
            settle(() -> instance.send(event, respelt), failure -> reporter.failed(instance, event, failure));
        }
    }

    void advance() {
        settle(instance::advance, failure -> reporter.failed(instance, null, failure));
    }

    void receive(Launch.Result<C> result, long time) {
        Receipt<C> receipt = instance.take(result, time);
        reporter.received(instance, receipt);
        if (receipt.kind() == Receipt.Kind.LATE && result.failure().isEmpty()) {
            out.add(engine.outcomes.late(instance, result.attempt()));
        }
    }

    /**
     * Takes the steps and the time-outs that are due, in the order of time. False if it stopped at the limit, or at the
     * time given. A turn takes its first one however late it is.
     */
    boolean catchUp(long until) {
        if (!instance.hasAgenda()) {
            return true;
        }
        long now = engine.now();
        for (; ; dueTaken++) {
            // A task that an upgrade brought is not asked for if the first step leaves its state.
            if (!justUpgraded) {
                request(now, false);
            }
            long step = instance.agenda().nextStep();
            Job slow = requests.firstToTimeOut(Math.min(now, step)).orElse(null);
            if (slow == null && step > now) {
                return true;
            } else if (dueTaken == MOST_DUE || (dueTaken > 0 && engine.now() >= until)) {
                return false;
            } else if (slow != null) {
                receive(new Launch<>(instance, slow).timedOut(), requests.nextTime(slow));
            } else {
                settle(instance::takeDue, failure -> reporter.failedDue(instance, failure));
            }
        }
    }

    /** Call last: the input, too, may make a retry needless. */
    void requestRetries() {
        if (instance.hasAgenda()) {
            request(engine.now(), true);
        }
    }

    private void request(long now, boolean retriesToo) {
        for (Job job : instance.agenda().launchable(now)) {
            if ((retriesToo || job.attempt() == 1) && !requests.isOut(job)) {
                Launch<C> attempt = new Launch<>(instance, job);
                requests.add(job, attempt.deadline(now));
                out.add(TaskRequest.of(attempt, attempt.deadline(now), instance.snapshot()));
            }
        }
    }

    Stored stored() {
        long wake = instance.hasAgenda() ? Math.min(instance.agenda().nextStep(), requests.nextTime()) : Agenda.NEVER;
        return new Stored(instance.snapshot(), wake, 0, null, instance.restingSince(), requests.unanswered());
    }

    private void settle(Supplier<@Nullable Outcome<S, E>> step, Consumer<Throwable> failed) {
        long began = reporter.begin();
        Outcome<S, E> outcome = step(step, failed);
        if (outcome == null) {
            return;
        }
        justUpgraded = false;
        reporter.settled(instance, outcome, began);
        if (outcome instanceof Outcome.Applied<S, E> applied) {
            publish(Kind.APPLIED, applied);
        } else if (outcome instanceof Outcome.Refused<S, E> refused) {
            out.add(engine.outcomes.refused(instance, refused));
        } else if (outcome instanceof Outcome.Deferred<S, E> deferred) {
            out.add(engine.outcomes.deferred(instance, deferred.event()));
        }
    }

    private void publish(Kind kind, Outcome.Applied<S, E> step) {
        out.add(engine.outcomes.applied(kind, instance, step));
        for (int i = 0; i < step.emitted().size(); i++) {
            out.add(Message.of(step.emitted().get(i), instance.revision(), i, instance.snapshot()));
        }
        instance.overtakenBy(step).forEach(attempt -> out.add(engine.outcomes.late(instance, attempt)));
    }

    /** Runs a step to its end. A stream thread has nothing else to do meanwhile, so it waits for async actions. */
    private @Nullable Outcome<S, E> step(Supplier<@Nullable Outcome<S, E>> step, Consumer<Throwable> failed) {
        try {
            Outcome<S, E> outcome = step.get();
            for (var awaited = instance.awaited(); awaited != null; awaited = instance.awaited()) {
                await(awaited);
                outcome = instance.resume();
            }
            return outcome;
        } catch (StepFailedException | Error failure) {
            failed.accept(failure);
            throw failure;
        }
    }

    private void await(Suspension<S, E, C> action) {
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        action.onEnd(() -> ended.complete(true));
        if (!ended.completeOnTimeout(false, actionTimeout.toMillis(), TimeUnit.MILLISECONDS)
                .join()) {
            action.end(new TimeoutException("it did not end within " + actionTimeout));
        }
    }
}
