package dev.detent.internal.store;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.detent.Outcome;
import dev.detent.async.UndeliveredException;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.sql.InstanceChange;
import dev.detent.internal.sql.InstanceReader;
import dev.detent.internal.sql.InstanceRow;
import dev.detent.internal.step.AttemptDisposition;
import dev.detent.internal.step.InitialState;
import dev.detent.internal.step.InstanceFactory;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.Reporter;
import dev.detent.internal.step.TaskAttempt;
import dev.detent.jdbc.HistoryEntry;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What calls do with an instance that was just loaded. Each step is committed and reported before the next is taken, so
 * a due step holds even if the event behind it fails.
 */
final class InstanceSession<S, E, C> {
    private final StoreCall<S, E, C, ?> turn;
    private final StoreCore<S, E, C> engine;
    private final Reporter<S, E, C> reporter;
    private final InstanceReader.Found found;
    private @Nullable LoadedInstance<S, E, C> copy;

    InstanceSession(StoreCall<S, E, C, ?> turn, InstanceReader.Found found) {
        this.turn = turn;
        this.found = found;
        engine = turn.engine;
        reporter = engine.reporter;
    }

    Interpreter<S, E, C> instance() {
        return copy().instance;
    }

    /** The instance as an earlier snapshot has it. */
    Interpreter<S, E, C> instanceAt(String snapshot) {
        return engine.revive(turn.id, snapshot, turn.environment.contexts());
    }

    private LoadedInstance<S, E, C> copy() {
        if (copy == null) {
            InstanceRow row =
                    found.row().orElseThrow(() -> engine.undelivered(UndeliveredException.Why.UNKNOWN_ID, turn.id));
            copy = new LoadedInstance<>(turn, instanceAt(row.snapshot()), row);
        }
        return copy;
    }

    private void open(Function<InstanceFactory<S>, InitialState> where) {
        if (found.row().isPresent()) {
            throw engine.undelivered(UndeliveredException.Why.ID_IN_USE, turn.id);
        }
        InitialState position = where.apply(engine.positions);
        C context = turn.environment.contexts().apply(turn.id);
        copy = new LoadedInstance<>(turn, new Interpreter<>(engine.program, turn.id, context, position), null);
    }

    CompletableFuture<Outcome.Applied<S, E>> start(Map<String, ?> data) {
        open(positions -> positions.start(data));
        long began = reporter.begin();
        return copy().step(instance()::start, failure -> reporter.failed(instance(), null, failure))
                .thenCompose(outcome -> {
                    var started = (Outcome.Applied<S, E>) outcome.orElseThrow();
                    return copy().commit(
                                    ChangeCause.start(started, engine.now()),
                                    view -> reporter.started(view, started, began))
                            .thenApply(done -> started);
                });
    }

    CompletableFuture<Void> takeIn(Function<InstanceFactory<S>, InitialState> where) {
        open(where);
        return copy().commit(ChangeCause.of(HistoryEntry.Kind.RESTORED, "(restore)", engine.now()), view -> {});
    }

    CompletableFuture<Outcome<S, E>> fire(@Nullable String key, E event, @Nullable Object payload) {
        if (found.firstOutcome().isPresent()) {
            return completedFuture(engine.outcomes.read(
                    event, found.firstOutcome().get(), () -> instance().state()));
        }
        return catchUp(engine.now(), step -> {}).thenCompose(caughtUp -> {
            long began = reporter.begin();
            return copy().step(
                            () -> instance().send(event, payload),
                            failure -> reporter.failed(instance(), event, failure))
                    .thenCompose(taken -> {
                        Outcome<S, E> outcome = taken.orElseThrow();
                        InstanceChange.Keyed keyed = key == null
                                ? null
                                : new InstanceChange.Keyed(key, engine.outcomes.write(event, outcome));
                        var cause = ChangeCause.event(engine.spelling.nameOfEvent(event), outcome, keyed, engine.now());
                        return copy().commit(cause, view -> reporter.settled(view, outcome, began))
                                .thenApply(done -> outcome);
                    });
        });
    }

    CompletableFuture<Void> advance(Consumer<Outcome.Applied<S, E>> taken) {
        return catchUp(engine.now(), taken)
                .thenCompose(caughtUp -> stepWithoutEvent(
                        instance()::advance,
                        "(always)",
                        engine.now(),
                        failure -> reporter.failed(instance(), null, failure),
                        taken));
    }

    /** Takes the steps that are due by the time. */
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
                .thenComposeAsync(done -> catchUp(time, taken), turn);
    }

    /** Stores the instance if all that has happened to it is an upgrade. */
    CompletableFuture<Void> keepUpgrade() {
        return copy().commit(ChangeCause.of(HistoryEntry.Kind.LAPSED, "", engine.now()), view -> {});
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
     * Notes how an attempt ended. If that ends its task, the step that follows is a deadline like any other.
     *
     * @param timedOut whether the attempt's real result is still to come
     */
    CompletableFuture<Void> receive(TaskAttempt.Result<C> result, long time, boolean timedOut) {
        AttemptDisposition<C> receipt = instance().receive(result, time);
        String trigger = result.attempt() + " " + MessageText.kebabCase(receipt.kind());
        return copy().commit(ChangeCause.of(HistoryEntry.Kind.ATTEMPTED, trigger, time), view -> {
            if (!timedOut || receipt.kind() != AttemptDisposition.Kind.LATE) {
                reporter.received(view, receipt);
            }
        });
    }
}
