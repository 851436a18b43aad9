package dev.detent.async;

import static java.util.Objects.requireNonNull;

import dev.detent.Outcome;
import dev.detent.StepFailedException;
import dev.detent.async.UndeliveredException.Why;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.step.AsyncActionCall;
import dev.detent.internal.step.InstanceGauges;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.LogScope;
import dev.detent.internal.step.Reporter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** One id: its mailbox, its instance once it has one, and the delivery of each letter to that instance. */
final class InstanceCell<S, E, C> extends Mailbox<Envelope<S, E, C, ?>> {
    /** Letters in one turn. Then the slot goes to the back of the line, so that a busy id cannot starve the rest. */
    private static final int TURN = 32;

    final RuntimeCore<S, E, C> core;
    final String id;

    // These belong to whoever has the turn.
    private @Nullable Interpreter<S, E, C> instance;
    private @Nullable InstanceScheduler<S, E, C> scheduler;
    private @Nullable LongAdder stateGauge;

    /** Added to by whoever has the turn; also emptied by closing. */
    private volatile @Nullable StateWaiters<S, E, C> watches;

    /** The call whose future the step waits for, if it waits for such a future. */
    volatile @Nullable ReplyFuture<?> awaitedCall;

    InstanceCell(RuntimeCore<S, E, C> core, String id) {
        this.core = core;
        this.id = id;
    }

    Reporter<S, E, C> reporter() {
        return core.reporter;
    }

    boolean hasInstance() {
        return instance != null;
    }

    Interpreter<S, E, C> instance() {
        return requireNonNull(instance);
    }

    void attach(Interpreter<S, E, C> opened) {
        instance = opened;
    }

    void release() {
        if (isFinished()) {
            core.finished.remove(this);
        }
        instance = null;
        if (scheduler != null) {
            scheduler.abandon();
            scheduler = null;
        }
    }

    /** Takes a turn; a short one if {@code until} is given and is done sooner. */
    void takeTurn(@Nullable Future<?> until) {
        Envelope<S, E, C, ?> suspended = awaited() == null ? null : current();
        if (suspended != null && !deliver(suspended, true)) {
            return;
        }
        for (int count = 0; count < TURN && (until == null || !until.isDone()); count++) {
            Envelope<S, E, C, ?> envelope = next();
            if (envelope == null) {
                core.becameIdle();
                return;
            }
            if (envelope.opens() && isSpent()) {
                release();
            }
            if (envelope.opens() == hasInstance()) {
                envelope.reply.fail(core.undelivered(envelope.opens() ? Why.ID_IN_USE : Why.UNKNOWN_ID, id));
            } else if (!deliver(envelope, false)) {
                return;
            }
        }
        core.dispatcher.schedule(this);
    }

    /** Takes the turn that the executor refused, only to fail each call with that refusal. */
    void forfeitTurn(Throwable refusal) {
        List<Envelope<S, E, C, ?>> own = new ArrayList<>();
        for (Envelope<S, E, C, ?> envelope = next(); envelope != null; envelope = next()) {
            if (envelope instanceof InputEnvelope.Wake) {
                own.add(envelope);
            } else {
                envelope.reply.fail(refusal);
            }
        }
        own.forEach(envelope -> core.postOwn(id, envelope));
        core.becameIdle();
    }

    /** Returns false if the step is suspended; the turn then passes to whoever ends the wait. */
    private boolean deliver(Envelope<S, E, C, ?> envelope, boolean resuming) {
        AsyncActionCall<S, E, C> suspension;
        boolean reported;
        LogScope scope = reporter().logScope(id);
        try (scope) {
            run(envelope, resuming);
            suspension = awaited();
            reported = suspension == null && report(envelope);
        }
        core.dispatcher.setInterruptAside();
        if (suspension != null) {
            suspend(suspension);
        } else if (reported) {
            answer(envelope);
        }
        return suspension == null;
    }

    private void run(Envelope<S, E, C, ?> envelope, boolean resuming) {
        try {
            if (resuming) {
                awaitedCall = null;
                envelope.resume(this);
            } else {
                envelope.began = reporter().begin();
                envelope.begin(this);
            }
        } catch (Throwable thrown) { // Errors too: every future completes, and the executor's thread lives on.
            envelope.failure = thrown;
        }
    }

    /** Returns false if closing has failed the call already, so that nobody is to hear of it. */
    private boolean report(Envelope<S, E, C, ?> envelope) {
        if (!envelope.reply.claim()) {
            return false;
        }
        try {
            envelope.report(this);
        } catch (Throwable thrown) { // A broken log or meter registry must not leave the id stuck.
            envelope.failure = thrown;
        }
        return true;
    }

    /** Brings the gauges, alarm, tasks, finished instances and watches up to date with the instance. */
    void changed(@Nullable Outcome<S, E> outcome) {
        recount();
        schedulePendingWork();
        InstanceCell<S, E, C> displaced = isFinished() ? core.finished.touch(this) : null;
        if (displaced != null) {
            displaced.retireIfIdle();
        }
        StateWaiters<S, E, C> watching = watches;
        boolean moved = outcome instanceof Outcome.Applied || instance == null;
        if (watching != null && moved && !watching.update(this, outcome)) {
            watches = null;
        }
    }

    /** A runtime that is closing still launches the tasks that its callers' steps start, but no others. */
    private void schedulePendingWork() {
        if (instance != null && (scheduler != null || instance.hasPendingWork())) {
            boolean mayLaunch = !core.isClosing() || !(current() instanceof InputEnvelope.Wake);
            scheduler = scheduler().update(isShut() ? PendingWork.NONE : instance.pendingWork(), mayLaunch)
                    ? scheduler
                    : null;
        }
    }

    boolean hasScheduler() {
        return scheduler != null;
    }

    InstanceScheduler<S, E, C> scheduler() {
        if (scheduler == null) {
            scheduler = new InstanceScheduler<>(this);
        }
        return scheduler;
    }

    private void answer(Envelope<S, E, C, ?> envelope) {
        changed(envelope.outcome);
        if (envelope.failure == null) {
            envelope.answer(this);
        } else {
            envelope.reply.completeExceptionally(asSeenByCaller(envelope.failure));
        }
    }

    /** A step whose action was cancelled ends cancelled. */
    private static Throwable asSeenByCaller(Throwable failure) {
        return failure instanceof StepFailedException && failure.getCause() instanceof CancellationException
                ? new CancellationException(failure.getMessage()).initCause(failure)
                : failure;
    }

    private @Nullable AsyncActionCall<S, E, C> awaited() {
        return instance == null ? null : instance.suspension();
    }

    private void suspend(AsyncActionCall<S, E, C> suspension) {
        if (suspension.stage() instanceof ReplyFuture<?> call && !DeadlockDetector.begin(this, call)) {
            suspension.end(DeadlockDetector.endless(this));
        }
        core.limitWait(suspension);
        suspension.onEnd(() -> core.dispatcher.schedule(this));
    }

    void watch(Envelope.StateWait<S, E, C> watch) {
        StateWaiters<S, E, C> watching = Objects.requireNonNullElseGet(watches, StateWaiters::new);
        watches = watching;
        watching.add(this, watch);
        if (isShut()) {
            watching.failAll(core.undelivered(Why.CLOSED, id));
        }
    }

    /** Fails every call that has no answer yet, and counts them. Any thread may call this, at any point in a turn. */
    int abandon() {
        List<Envelope<S, E, C, ?>> left =
                shut().stream().filter(envelope -> !isOver(envelope)).toList();
        for (Envelope<S, E, C, ?> envelope : left) {
            envelope.reply.fail(core.undelivered(Why.CLOSED, id));
        }
        StateWaiters<S, E, C> watching = watches;
        if (watching != null) {
            watching.failAll(core.undelivered(Why.CLOSED, id));
        }
        recount();
        return left.size();
    }

    /** Whether a guard, an action or a listener is running. Only for the thread that has the turn. */
    boolean isInStep() {
        return instance != null && instance.isStepping();
    }

    private boolean isFinished() {
        return instance != null && instance.isDone();
    }

    private boolean isSpent() {
        return instance == null || (isFinished() && !core.finished.contains(this));
    }

    @Override
    boolean isOver(Envelope<S, E, C, ?> envelope) {
        return envelope.reply.isDone();
    }

    @Override
    boolean retires() {
        if (!isSpent()) {
            return false;
        }
        instance = null;
        recount();
        core.forget(this);
        return true;
    }

    @Override
    void counted(int change) {
        if (core.gauges != null) {
            core.gauges.waiting(change);
        }
    }

    private void recount() {
        InstanceGauges gauges = core.gauges;
        if (gauges != null) {
            synchronized (this) {
                stateGauge = gauges.recount(stateGauge, isShut() ? null : instance);
            }
        }
    }
}
