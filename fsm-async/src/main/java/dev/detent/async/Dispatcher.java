package dev.detent.async;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Gives slots their turns on an executor, first come first served.
 *
 * <p>The line is kept here, and the executor only gets tickets that say "serve whoever is first". An executor that runs
 * its newest task first, as a fork-join pool does, would otherwise let one busy id keep a thread for ever.
 */
final class Dispatcher {
    /** What one thread is doing for this dispatcher. */
    private static final class Shift {
        @Nullable
        Slot<?, ?, ?> slot;

        int tickets = 1;
    }

    private final Executor executor;
    private final Queue<Slot<?, ?, ?>> line = new ConcurrentLinkedQueue<>();
    private final Runnable ticket = this::serve;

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

    void schedule(Slot<?, ?, ?> slot) {
        line.add(slot);
        try {
            executor.execute(ticket);
        } catch (RuntimeException | Error refusal) {
            Shift shift = shifts.get();
            if (shift != null) {
                // The executor is full, but this is one of its threads: it can do the work itself.
                shift.tickets++;
            } else {
                // If another's ticket has served this slot meanwhile, it is the first in line that now lacks one.
                Slot<?, ?, ?> unserved = line.remove(slot) ? slot : line.poll();
                if (unserved != null) {
                    unserved.forfeitTurn(refusal);
                }
            }
        }
    }

    private void serve() {
        Shift outer = shifts.get();
        if (outer != null) {
            // The executor runs tasks in the caller's thread. Looping below keeps the stack from growing.
            outer.tickets++;
            return;
        }
        Shift shift = new Shift();
        shifts.set(shift);
        try {
            for (; shift.tickets > 0; shift.tickets--) {
                shift.slot = line.poll();
                if (shift.slot != null) {
                    shift.slot.takeTurn();
                }
            }
        } finally {
            shifts.set(null);
        }
    }
}
