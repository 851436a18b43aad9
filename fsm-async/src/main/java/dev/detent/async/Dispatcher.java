package dev.detent.async;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives slots their turns on an executor, first come first served.
 *
 * <p>The line is kept here, and the executor only gets tickets that say "serve whoever is first". An executor that runs
 * its newest task first, as a fork-join pool does, would otherwise let one busy id keep a thread for ever.
 *
 * <p>Handing the executor a task costs as much as a step. So a ticket is good for several turns, and none is issued
 * while the executor has plenty. As long as a slot is in line, the executor holds a ticket that no thread has taken up,
 * so a step that blocks holds up no other.
 */
final class Dispatcher {
    private static final int TURNS_A_TICKET = 16;
    private static final int PLENTY_OF_TICKETS = 16;

    /** What one thread is doing for this dispatcher. */
    private static final class Shift {
        @Nullable
        Slot<?, ?, ?> slot;

        /** The slots whose steps wait, further down this thread's stack, for the one it is serving. */
        List<Slot<?, ?, ?>> beneath = List.of();

        int turns = TURNS_A_TICKET;
        boolean interrupted;
    }

    private final Executor executor;
    private final Queue<Slot<?, ?, ?>> line = new ConcurrentLinkedQueue<>();
    private final Runnable ticket = this::redeem;

    /** A ticket is counted once it is accepted, so this is never more than the executor holds. */
    private final AtomicInteger unredeemed = new AtomicInteger();

    @SuppressWarnings("ThreadLocalUsage") // One for each runtime; its value is cleared after each ticket.
    private final ThreadLocal<@Nullable Shift> shifts = new ThreadLocal<>();

    Dispatcher(Executor executor) {
        this.executor = executor;
    }

    /** The slot whose turn this thread is taking. */
    @Nullable
    Slot<?, ?, ?> current() {
        Shift shift = shifts.get();
        return shift == null ? null : shift.slot;
    }

    /** Whether the slot can go on only once this thread does. */
    boolean holds(Slot<?, ?, ?> slot) {
        Shift shift = shifts.get();
        return shift != null && (shift.slot == slot || shift.beneath.contains(slot));
    }

    /** For a slot with new work. If the executor refuses, so is that work refused. */
    void admit(Slot<?, ?, ?> slot) {
        line.add(slot);
        Throwable refusal = issueTicket();
        if (refusal == null) {
            return;
        }
        if (shifts.get() == null && line.remove(slot)) {
            slot.forfeitTurn(refusal);
        } else {
            serve();
        }
    }

    /** For a slot with work that has begun. That is never dropped: if the executor refuses, this thread does it. */
    void schedule(Slot<?, ?, ?> slot) {
        line.add(slot);
        if (issueTicket() != null) {
            serve();
        }
    }

    /** Gives the executor's refusal, if it refuses. */
    private @Nullable Throwable issueTicket() {
        try {
            if (unredeemed.get() < PLENTY_OF_TICKETS) {
                executor.execute(ticket);
                unredeemed.incrementAndGet();
            }
            return null;
        } catch (RuntimeException | Error refusal) {
            return refusal;
        }
    }

    /**
     * Takes the slot's turn out of order, if it is in line, for a thread that is blocked until {@code awaited} is done.
     */
    void help(Slot<?, ?, ?> slot, Future<?> awaited) {
        Shift shift = requireNonNull(shifts.get());
        if (line.remove(slot)) {
            Slot<?, ?, ?> blocked = requireNonNull(shift.slot);
            List<Slot<?, ?, ?>> before = shift.beneath;
            shift.beneath = Stream.concat(before.stream(), Stream.of(blocked)).toList();
            shift.slot = slot;
            try {
                slot.takeTurn(awaited);
            } finally {
                shift.slot = blocked;
                shift.beneath = before;
            }
        }
    }

    /** Keeps an interrupt that one step met from failing the next. The thread gets it back when its shift ends. */
    void setInterruptAside() {
        if (Thread.interrupted()) {
            requireNonNull(shifts.get()).interrupted = true;
        }
    }

    private void redeem() {
        unredeemed.decrementAndGet();
        serve();
    }

    private void serve() {
        Shift outer = shifts.get();
        if (outer != null) {
            // The ticket has come to a thread that is serving already. Looping below keeps the stack from growing.
            outer.turns++;
            return;
        }
        Shift shift = new Shift();
        shifts.set(shift);
        try {
            for (; shift.turns > 0 && (shift.slot = line.poll()) != null; shift.turns--) {
                if (unredeemed.get() <= 0 && !line.isEmpty() && issueTicket() != null) {
                    shift.turns++;
                }
                requireNonNull(shift.slot).takeTurn(null);
            }
        } finally {
            shifts.set(null);
            if (shift.interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
