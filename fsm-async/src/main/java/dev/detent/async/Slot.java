package dev.detent.async;

import static java.util.Objects.requireNonNull;

import dev.detent.Outcome;
import dev.detent.StepFailedException;
import dev.detent.async.UndeliveredException.Why;
import dev.detent.internal.step.Agenda;
import dev.detent.internal.step.Gauges;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.LogScope;
import dev.detent.internal.step.Reporter;
import dev.detent.internal.step.Suspension;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** One id: its mailbox, its instance once it has one, and the delivery of each letter to that instance. */
final class Slot<S, E, C> extends Mailbox<Letter<S, E, C, ?>> {
    /** Letters in one turn. Then the slot goes to the back of the line, so that a busy id cannot starve the rest. */
    private static final int TURN = 32;

    final Host<S, E, C> host;
    final String id;

    // These belong to whoever has the turn.
    private @Nullable Interpreter<S, E, C> instance;
    private @Nullable Chores<S, E, C> chores;
    private @Nullable LongAdder stateGauge;

    /** Added to by whoever has the turn; also emptied by closing. */
    private volatile @Nullable Watches<S, E, C> watches;

    /** The call whose future the step waits for, if it waits for such a future. */
    volatile @Nullable Reply<?> awaitedCall;

    Slot(Host<S, E, C> host, String id) {
        this.host = host;
        this.id = id;
    }

    Reporter<S, E, C> reporter() {
        return host.reporter;
    }

    boolean holdsInstance() {
        return instance != null;
    }

    Interpreter<S, E, C> instance() {
        return requireNonNull(instance);
    }

    void hold(Interpreter<S, E, C> opened) {
        instance = opened;
    }

    void release() {
        if (isFinished()) {
            host.finished.remove(this);
        }
        instance = null;
        if (chores != null) {
            chores.abandon();
            chores = null;
        }
    }

    /** Takes a turn; a short one if {@code until} is given and is done sooner. */
    void takeTurn(@Nullable Future<?> until) {
        Letter<S, E, C, ?> suspended = awaited() == null ? null : current();
        if (suspended != null && !deliver(suspended, true)) {
            return;
        }
        for (int count = 0; count < TURN && (until == null || !until.isDone()); count++) {
            Letter<S, E, C, ?> letter = next();
            if (letter == null) {
                host.fellIdle();
                return;
            }
            if (letter.opens() && isSpent()) {
                release();
            }
            if (letter.opens() == holdsInstance()) {
                letter.reply.fail(host.undelivered(letter.opens() ? Why.ID_IN_USE : Why.UNKNOWN_ID, id));
            } else if (!deliver(letter, false)) {
                return;
            }
        }
        host.dispatcher.schedule(this);
    }

    /** Takes the turn that the executor refused, only to fail each call with that refusal. */
    void forfeitTurn(Throwable refusal) {
        List<Letter<S, E, C, ?>> own = new ArrayList<>();
        for (Letter<S, E, C, ?> letter = next(); letter != null; letter = next()) {
            if (letter instanceof Input.Wake) {
                own.add(letter);
            } else {
                letter.reply.fail(refusal);
            }
        }
        own.forEach(letter -> host.postOwn(id, letter));
        host.fellIdle();
    }

    /** Returns false if the step is suspended; the turn then passes to whoever ends the wait. */
    private boolean deliver(Letter<S, E, C, ?> letter, boolean resuming) {
        Suspension<S, E, C> suspension;
        boolean reported;
        LogScope scope = reporter().logScope(id);
        try (scope) {
            run(letter, resuming);
            suspension = awaited();
            reported = suspension == null && report(letter);
        }
        host.dispatcher.setInterruptAside();
        if (suspension != null) {
            suspend(suspension);
        } else if (reported) {
            answer(letter);
        }
        return suspension == null;
    }

    private void run(Letter<S, E, C, ?> letter, boolean resuming) {
        try {
            if (resuming) {
                awaitedCall = null;
                letter.resume(this);
            } else {
                letter.began = reporter().begin();
                letter.begin(this);
            }
        } catch (Throwable thrown) { // Errors too: every future completes, and the executor's thread lives on.
            letter.failure = thrown;
        }
    }

    /** Returns false if closing has failed the call already, so that nobody is to hear of it. */
    private boolean report(Letter<S, E, C, ?> letter) {
        if (!letter.reply.claim()) {
            return false;
        }
        try {
            letter.report(this);
        } catch (Throwable thrown) { // A broken log or meter registry must not leave the id stuck.
            letter.failure = thrown;
        }
        return true;
    }

    /** Brings the gauges, alarm, tasks, finished instances and watches up to date with the instance. */
    void changed(@Nullable Outcome<S, E> outcome) {
        recount();
        tend();
        Slot<S, E, C> displaced = isFinished() ? host.finished.touch(this) : null;
        if (displaced != null) {
            displaced.retireIfIdle();
        }
        Watches<S, E, C> watching = watches;
        boolean moved = outcome instanceof Outcome.Applied || instance == null;
        if (watching != null && moved && !watching.update(this, outcome)) {
            watches = null;
        }
    }

    /** A runtime that is closing still launches the tasks that its callers' steps start, but no others. */
    private void tend() {
        if (instance != null && (chores != null || instance.hasAgenda())) {
            boolean mayLaunch = !host.isClosing() || !(current() instanceof Input.Wake);
            chores = chores().update(isShut() ? Agenda.NONE : instance.agenda(), mayLaunch) ? chores : null;
        }
    }

    boolean hasChores() {
        return chores != null;
    }

    Chores<S, E, C> chores() {
        if (chores == null) {
            chores = new Chores<>(this);
        }
        return chores;
    }

    private void answer(Letter<S, E, C, ?> letter) {
        changed(letter.outcome);
        if (letter.failure == null) {
            letter.answer(this);
        } else {
            letter.reply.completeExceptionally(asSeenByCaller(letter.failure));
        }
    }

    /** A step whose action was cancelled ends cancelled. */
    private static Throwable asSeenByCaller(Throwable failure) {
        return failure instanceof StepFailedException && failure.getCause() instanceof CancellationException
                ? new CancellationException(failure.getMessage()).initCause(failure)
                : failure;
    }

    private @Nullable Suspension<S, E, C> awaited() {
        return instance == null ? null : instance.suspension();
    }

    private void suspend(Suspension<S, E, C> suspension) {
        if (suspension.stage() instanceof Reply<?> call && !Waits.begin(this, call)) {
            suspension.end(Waits.endless(this));
        }
        host.limitWait(suspension);
        suspension.onEnd(() -> host.dispatcher.schedule(this));
    }

    void watch(Letter.Watch<S, E, C> watch) {
        Watches<S, E, C> watching = Objects.requireNonNullElseGet(watches, Watches::new);
        watches = watching;
        watching.add(this, watch);
        if (isShut()) {
            watching.failAll(host.undelivered(Why.CLOSED, id));
        }
    }

    /** Fails every call that has no answer yet, and counts them. Any thread may call this, at any point in a turn. */
    int abandon() {
        List<Letter<S, E, C, ?>> left =
                shut().stream().filter(letter -> !isOver(letter)).toList();
        for (Letter<S, E, C, ?> letter : left) {
            letter.reply.fail(host.undelivered(Why.CLOSED, id));
        }
        Watches<S, E, C> watching = watches;
        if (watching != null) {
            watching.failAll(host.undelivered(Why.CLOSED, id));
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
        return instance == null || (isFinished() && !host.finished.contains(this));
    }

    @Override
    boolean isOver(Letter<S, E, C, ?> letter) {
        return letter.reply.isDone();
    }

    @Override
    boolean retires() {
        if (!isSpent()) {
            return false;
        }
        instance = null;
        recount();
        host.forget(this);
        return true;
    }

    @Override
    void counted(int change) {
        if (host.gauges != null) {
            host.gauges.waiting(change);
        }
    }

    private void recount() {
        Gauges gauges = host.gauges;
        if (gauges != null) {
            synchronized (this) {
                stateGauge = gauges.recount(stateGauge, isShut() ? null : instance);
            }
        }
    }
}
