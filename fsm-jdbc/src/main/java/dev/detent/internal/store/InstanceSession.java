package dev.detent.internal.store;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.detent.Outcome;
import dev.detent.async.UndeliveredException;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.sql.InstanceChange;
import dev.detent.internal.sql.InstanceReader;
import dev.detent.internal.sql.InstanceRow;
import dev.detent.internal.step.AttemptDisposition;
import dev.detent.internal.step.InstanceFactory;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.Reporter;
import dev.detent.internal.step.RestingState;
import dev.detent.internal.step.TaskAttempt;
import dev.detent.jdbc.HistoryEntry;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The operations of a call on an instance that was just loaded. Each step is committed and reported before the next is
 * taken, so a due step stays committed even if the event after it fails.
 */
final class InstanceSession<S, E, C> {
    private final StoreCall<S, E, C, ?> call;
    private final StoreCore<S, E, C> core;
    private final Reporter<S, E, C> reporter;
    private final InstanceReader.Found found;
    private @Nullable LoadedInstance<S, E, C> copy;

    InstanceSession(StoreCall<S, E, C, ?> call, InstanceReader.Found found) {
        this.call = call;
        this.found = found;
        core = call.core;
        reporter = core.reporter;
    }

    Interpreter<S, E, C> instance() {
        return copy().instance;
    }

    /** Returns the instance as it is in the given snapshot, which may be an earlier one. */
    Interpreter<S, E, C> instanceAt(String snapshot) {
        return core.restoreInstance(call.id, snapshot, call.environment.contexts());
    }

    private LoadedInstance<S, E, C> copy() {
        if (copy == null) {
            InstanceRow row =
                    found.row().orElseThrow(() -> core.undelivered(UndeliveredException.Why.UNKNOWN_ID, call.id));
            copy = new LoadedInstance<>(call, instanceAt(row.snapshot()), row);
        }
        return copy;
    }

    private void open(Function<InstanceFactory<S>, RestingState> where) {
        if (found.row().isPresent()) {
            throw core.undelivered(UndeliveredException.Why.ID_IN_USE, call.id);
        }
        RestingState initial = where.apply(core.instanceFactory);
        C context = call.environment.contexts().apply(call.id);
        copy = new LoadedInstance<>(call, new Interpreter<>(core.program, call.id, context, initial), null);
    }

    CompletableFuture<Outcome.Applied<S, E>> start(Map<String, ?> data) {
        open(factory -> factory.start(data));
        long began = reporter.begin();
        return copy().step(instance()::start, failure -> reporter.failed(instance(), null, failure))
                .thenCompose(outcome -> {
                    var started = (Outcome.Applied<S, E>) outcome.orElseThrow();
                    return copy().commit(
                                    ChangeCause.start(started, core.now()),
                                    view -> reporter.started(view, started, began))
                            .thenApply(done -> started);
                });
    }

    CompletableFuture<Void> importInstance(Function<InstanceFactory<S>, RestingState> where) {
        open(where);
        return copy().commit(ChangeCause.of(HistoryEntry.Kind.RESTORED, "(restore)", core.now()), view -> {});
    }

    CompletableFuture<Outcome<S, E>> fire(@Nullable String key, E event, @Nullable Object payload) {
        if (found.firstOutcome().isPresent()) {
            return completedFuture(core.outcomes.read(
                    event, found.firstOutcome().get(), () -> instance().state()));
        }
        return catchUp(core.now(), step -> {}).thenCompose(caughtUp -> {
            long began = reporter.begin();
            return copy().step(
                            () -> instance().send(event, payload),
                            failure -> reporter.failed(instance(), event, failure))
                    .thenCompose(taken -> {
                        Outcome<S, E> outcome = taken.orElseThrow();
                        InstanceChange.Keyed keyed =
                                key == null ? null : new InstanceChange.Keyed(key, core.outcomes.write(event, outcome));
                        var cause = ChangeCause.event(core.storedNames.nameOfEvent(event), outcome, keyed, core.now());
                        return copy().commit(cause, view -> reporter.settled(view, outcome, began))
                                .thenApply(done -> outcome);
                    });
        });
    }

    CompletableFuture<Void> advance(Consumer<Outcome.Applied<S, E>> taken) {
        return catchUp(core.now(), taken)
                .thenCompose(caughtUp -> stepWithoutEvent(
                        instance()::advance,
                        "(always)",
                        core.now(),
                        failure -> reporter.failed(instance(), null, failure),
                        taken));
    }

    /** Takes the steps that are due by the given time, and passes each applied step to {@code taken}. */
    CompletableFuture<Void> catchUp(long time, Consumer<Outcome.Applied<S, E>> taken) {
        long due = instance().pendingWork().nextStepTime();
        if (due > time) {
            return completedFuture(null);
        }
        return stepWithoutEvent(
                        instance()::takeDue,
                        instance().dueTrigger(),
                        due,
                        failure -> reporter.failedDue(instance(), failure),
                        taken)
                .thenComposeAsync(done -> catchUp(time, taken), call);
    }

    /** Stores the instance if loading it has upgraded it, even though no step was taken. */
    CompletableFuture<Void> commitUpgrade() {
        return copy().commit(ChangeCause.of(HistoryEntry.Kind.LAPSED, "", core.now()), view -> {});
    }

    private CompletableFuture<Void> stepWithoutEvent(
            Supplier<@Nullable Outcome<S, E>> step,
            String trigger,
            long time,
            Consumer<Throwable> failed,
            Consumer<Outcome.Applied<S, E>> taken) {
        long began = reporter.begin();
        return copy().step(step, failed).thenCompose(outcome -> {
            if (outcome.orElse(null) instanceof Outcome.Applied<S, E> applied) {
                return copy().commit(ChangeCause.step(applied, time), view -> reporter.settled(view, applied, began))
                        .thenRun(() -> taken.accept(applied));
            }
            return copy().commit(ChangeCause.of(HistoryEntry.Kind.LAPSED, trigger, time), view -> {});
        });
    }

    /**
     * Stores how an attempt ended. If the invocation ends with the attempt, the step that follows is stored as a
     * deadline, like a timer's.
     *
     * @param timedOut whether the result is a time-out, so that the attempt's real result is still to come
     */
    CompletableFuture<Void> receive(TaskAttempt.Result<C> result, long time, boolean timedOut) {
        AttemptDisposition<C> disposition = instance().receive(result, time);
        String trigger = result.attempt() + " " + MessageText.kebabCase(disposition.kind());
        return copy().commit(ChangeCause.of(HistoryEntry.Kind.ATTEMPTED, trigger, time), view -> {
            if (!timedOut || disposition.kind() != AttemptDisposition.Kind.LATE) {
                reporter.received(view, disposition);
            }
        });
    }
}
