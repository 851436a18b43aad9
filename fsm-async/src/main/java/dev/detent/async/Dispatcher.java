package dev.detent.async;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives slots their turns on an executor, first come first served.
 *
 * <p>The line is kept here, and the executor only gets tickets that say "serve whoever is first". An executor that runs
 * its newest task first, as a fork-join pool does, would otherwise let one busy id keep a thread for ever.
 */
final class Dispatcher {
    /** What one thread is doing for this dispatcher. */
    private static final class ThreadState {
        @Nullable
        InstanceCell<?, ?, ?> cell;

        /** The slots whose steps wait, further down this thread's stack, for the one it is serving. */
        List<InstanceCell<?, ?, ?>> beneath = List.of();

        int tickets = 1;
        boolean interrupted;
    }

    private final Executor executor;
    private final Queue<InstanceCell<?, ?, ?>> line = new ConcurrentLinkedQueue<>();
    private final Runnable ticket = this::serve;

    @SuppressWarnings("ThreadLocalUsage") // One for each runtime; its value is cleared after each ticket.
    private final ThreadLocal<@Nullable ThreadState> shifts = new ThreadLocal<>();

    Dispatcher(Executor executor) {
        this.executor = executor;
    }

    /** The slot whose turn this thread is taking. */
    @Nullable
    InstanceCell<?, ?, ?> current() {
        ThreadState threadState = shifts.get();
        return threadState == null ? null : threadState.cell;
    }

    /** Whether the slot can go on only once this thread does. */
    boolean holds(InstanceCell<?, ?, ?> cell) {
        ThreadState threadState = shifts.get();
        return threadState != null && (threadState.cell == cell || threadState.beneath.contains(cell));
    }

    /** For a slot with new work. If the executor refuses, so is that work refused. */
    void admit(InstanceCell<?, ?, ?> cell) {
        line.add(cell);
        Throwable refusal = issueTicket();
        if (refusal == null) {
            return;
        }
        if (shifts.get() == null && line.remove(cell)) {
            cell.forfeitTurn(refusal);
        } else {
            serve();
        }
    }

    /** For a slot with work that has begun. That is never dropped: if the executor refuses, this thread does it. */
    void schedule(InstanceCell<?, ?, ?> cell) {
        line.add(cell);
        if (issueTicket() != null) {
            serve();
        }
    }

    /** Gives the executor's refusal, if it refuses. */
    private @Nullable Throwable issueTicket() {
        try {
            executor.execute(ticket);
            return null;
        } catch (RuntimeException | Error refusal) {
            return refusal;
        }
    }

    /**
     * Takes the slot's turn out of order, if it is in line, for a thread that is blocked until {@code awaited} is done.
     */
    void help(InstanceCell<?, ?, ?> cell, Future<?> awaited) {
        ThreadState threadState = requireNonNull(shifts.get());
        if (line.remove(cell)) {
            InstanceCell<?, ?, ?> blocked = requireNonNull(threadState.cell);
            List<InstanceCell<?, ?, ?>> before = threadState.beneath;
            threadState.beneath =
                    Stream.concat(before.stream(), Stream.of(blocked)).toList();
            threadState.cell = cell;
            try {
                cell.takeTurn(awaited);
            } finally {
                threadState.cell = blocked;
                threadState.beneath = before;
            }
        }
    }

    /** Keeps an interrupt that one step met from failing the next. The thread gets it back when its shift ends. */
    void setInterruptAside() {
        if (Thread.interrupted()) {
            requireNonNull(shifts.get()).interrupted = true;
        }
    }

    private void serve() {
        ThreadState outer = shifts.get();
        if (outer != null) {
            // The ticket has come to a thread that is serving already. Looping below keeps the stack from growing.
            outer.tickets++;
            return;
        }
        ThreadState threadState = new ThreadState();
        shifts.set(threadState);
        try {
            for (; threadState.tickets > 0; threadState.tickets--) {
                threadState.cell = line.poll();
                if (threadState.cell != null) {
                    threadState.cell.takeTurn(null);
                }
            }
        } finally {
            shifts.set(null);
            if (threadState.interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
