package dev.detent.async;

import static java.util.Objects.requireNonNull;

import dev.detent.Outcome;
import dev.detent.async.UndeliveredException.Why;
import dev.detent.internal.diagnostic.LogScope;
import dev.detent.internal.driver.StateWaiter;
import dev.detent.internal.step.AsyncActionCall;
import dev.detent.internal.step.InstanceGauges;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.Reporter;
import dev.detent.internal.step.StepFailures;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** The mailbox of one id, and the id's instance once there is one. Delivers each envelope to that instance. */
final class InstanceCell<S, E, C> extends Mailbox<Envelope<S, E, C, ?>> {
    /**
     * The most envelopes in one turn. The cell then goes to the back of the dispatcher's queue, so that a busy id
     * cannot starve the others.
     */
    private static final int MAX_ENVELOPES_PER_TURN = 32;

    final RuntimeCore<S, E, C> core;
    final String id;

    // Only the thread that has the turn may use these fields.
    private @Nullable Interpreter<S, E, C> instance;
    private @Nullable InstanceScheduler<S, E, C> scheduler;
    private @Nullable LongAdder stateGauge;

    /** Whether the current call waits for something other than an async action. */
    private boolean isPaused;

    /** Whether the instance is a child whose parent has neither taken its end nor left its state. It is then kept. */
    private volatile boolean isAwaitedByParent;

    /**
     * The calls that wait for a state. The thread that has the turn adds them; closing the runtime also removes them.
     */
    private volatile @Nullable StateWaiters<S, E, C> stateWaiters;

    /** The call that the current step is waiting for, or null if the step is not waiting for a call. */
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
        if (instance != null) {
            core.family.forget(this);
        }
        if (isFinished()) {
            core.finished.remove(this);
        }
        if (scheduler != null) {
            scheduler.abandon();
            scheduler = null;
        }
        instance = null;
        isAwaitedByParent = false;
    }

    /**
     * Takes no further envelope until the current one's {@link Envelope#pause} has ended, and then resumes that one.
     */
    void pause() {
        isPaused = true;
    }

    boolean isAwaitedByParent() {
        return isAwaitedByParent;
    }

    void awaitByParent() {
        isAwaitedByParent = !instance().isCanceled();
    }

    /** Lets the instance leave the runtime once it has finished. Any thread may call this method. */
    void releaseFromParent() {
        isAwaitedByParent = false;
        retireIfIdle();
    }

    /** Returns whether the cell has an instance with work left. Any thread may ask, and may get a stale answer. */
    boolean hasUnfinished() {
        Interpreter<S, E, C> own = instance;
        return own != null && !own.isSettled();
    }

    /** Delivers the waiting envelopes for one turn. The turn ends early once {@code until}, if given, is done. */
    void takeTurn(@Nullable Future<?> until) {
        Envelope<S, E, C, ?> suspended = awaited() == null && !isPaused ? null : current();
        if (suspended != null && !deliver(suspended, true)) {
            return;
        }
        for (int count = 0; count < MAX_ENVELOPES_PER_TURN && (until == null || !until.isDone()); count++) {
            Envelope<S, E, C, ?> envelope = next();
            if (envelope == null) {
                core.becameIdle();
                return;
            }
            if (envelope.createsInstance() && (isDisposable() || (envelope.replacesFinished() && isFinished()))) {
                release();
            }
            if (envelope.createsInstance() == hasInstance()) {
                envelope.reply.fail(core.undelivered(envelope.createsInstance() ? Why.ID_IN_USE : Why.UNKNOWN_ID, id));
            } else if (!deliver(envelope, false)) {
                return;
            }
        }
        core.dispatcher.schedule(this);
    }

    /**
     * Takes a turn that the executor refused, and fails each user's call with that refusal. The runtime's own calls are
     * posted again.
     */
    void failWaitingCalls(Throwable refusal) {
        List<Envelope<S, E, C, ?>> own = new ArrayList<>();
        for (Envelope<S, E, C, ?> envelope = next(); envelope != null; envelope = next()) {
            if (envelope.isInternal()) {
                own.add(envelope);
            } else {
                envelope.reply.fail(refusal);
            }
        }
        own.forEach(envelope -> core.postInternal(id, envelope));
        core.becameIdle();
    }

    /**
     * Runs or resumes the call. Returns false if its step is suspended; the thread that ends the wait then schedules
     * the cell's next turn.
     */
    @SuppressWarnings("FutureReturnValueIgnored") // Scheduling does not throw.
    private boolean deliver(Envelope<S, E, C, ?> envelope, boolean resuming) {
        AsyncActionCall<S, E, C> suspension;
        boolean reported;
        LogScope scope = reporter().logScope(id);
        try (scope) {
            run(envelope, resuming);
            suspension = awaited();
            reported = suspension == null && !isPaused && report(envelope);
        }
        core.dispatcher.setInterruptAside();
        if (isPaused) {
            envelope.pause().whenComplete((result, failure) -> core.dispatcher.schedule(this));
            return false;
        }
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
                isPaused = false;
                envelope.resume(this);
            } else {
                envelope.begin(this);
            }
        } catch (Throwable thrown) { // Errors too: every future completes, and the executor's thread lives on.
            envelope.failure = thrown;
        }
    }

    /**
     * Reports the call's outcome or failure. Returns false, and reports nothing, if closing the runtime has failed the
     * call already.
     */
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

    /** Brings the gauges, finished instances and state waiters up to date with the instance. */
    void changed(@Nullable Outcome<S, E> outcome) {
        updateStateGauge();
        if (isFinished() && !core.family.released.hasAny(this)) {
            core.family.forget(this);
        }
        InstanceCell<S, E, C> displaced = isFinished() ? core.finished.touch(this) : null;
        if (displaced != null) {
            displaced.retireIfIdle();
        }
        StateWaiters<S, E, C> waiters = stateWaiters;
        boolean moved = outcome instanceof Outcome.Applied || instance == null;
        if (waiters != null && moved && !waiters.update(this, outcome)) {
            stateWaiters = null;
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
        if (instance != null
                && (scheduler != null || instance.hasPendingWork())
                && !scheduler().update()) {
            scheduler = null;
            instance.compact();
        }
        changed(envelope.outcome);
        if (envelope.failure == null) {
            envelope.answer(this);
        } else {
            envelope.reply.completeExceptionally(StepFailures.asSeenByCaller(envelope.failure));
        }
    }

    private @Nullable AsyncActionCall<S, E, C> awaited() {
        return instance == null ? null : instance.suspension();
    }

    private void suspend(AsyncActionCall<S, E, C> suspension) {
        if (suspension.future() instanceof ReplyFuture<?> call && !DeadlockDetector.begin(this, call)) {
            suspension.end(DeadlockDetector.deadlockFailure(this));
        }
        core.limitWait(this, suspension);
        suspension.onEnd(() -> core.dispatcher.schedule(this));
    }

    void addStateWaiter(StateWaiter<S> waiter) {
        StateWaiters<S, E, C> waiters = Objects.requireNonNullElseGet(stateWaiters, StateWaiters::new);
        stateWaiters = waiters;
        waiters.add(this, waiter);
        if (isShut()) {
            waiters.failAll(core.undelivered(Why.CLOSED, id));
        }
    }

    /**
     * Fails every call that has no answer yet, and returns how many were in the mailbox. Any thread may call this
     * method, at any point in a turn.
     */
    int abandon() {
        List<Envelope<S, E, C, ?>> left =
                shut().stream().filter(envelope -> !isOver(envelope)).toList();
        for (Envelope<S, E, C, ?> envelope : left) {
            envelope.reply.fail(core.undelivered(Why.CLOSED, id));
        }
        StateWaiters<S, E, C> waiters = stateWaiters;
        if (waiters != null) {
            waiters.failAll(core.undelivered(Why.CLOSED, id));
        }
        updateStateGauge();
        return left.size();
    }

    /** Returns whether a guard, an action or a listener is running. Only the thread that has the turn may ask. */
    boolean isInStep() {
        return instance != null && instance.isStepping();
    }

    private boolean isFinished() {
        return instance != null && instance.isSettled();
    }

    private boolean isDisposable() {
        return instance == null
                || (isFinished()
                        && !isAwaitedByParent
                        && !core.finished.contains(this)
                        && !core.family.released.hasAny(this));
    }

    @Override
    boolean isOver(Envelope<S, E, C, ?> envelope) {
        return envelope.reply.isDone();
    }

    @Override
    boolean retires() {
        if (!isDisposable()) {
            return false;
        }
        instance = null;
        updateStateGauge();
        core.forget(this);
        return true;
    }

    @Override
    void counted(int change) {
        if (core.gauges != null) {
            core.gauges.waiting(change);
        }
    }

    private void updateStateGauge() {
        InstanceGauges gauges = core.gauges;
        if (gauges != null) {
            synchronized (this) {
                stateGauge = gauges.updateCount(stateGauge, isShut() ? null : instance);
            }
        }
    }
}
