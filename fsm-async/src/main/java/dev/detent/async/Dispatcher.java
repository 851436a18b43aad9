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
 * Gives instance cells their turns on an executor, first come first served.
 *
 * <p>The queue of cells is kept here. The executor gets only tickets, which are tasks that serve whichever cell is
 * first in the queue. An executor that runs its newest task first, as a fork-join pool does, would otherwise let one
 * busy id keep a thread for ever.
 */
final class Dispatcher {
    private final Executor executor;
    private final StallDetector stalls;
    private final Queue<InstanceCell<?, ?, ?>> readyCells = new ConcurrentLinkedQueue<>();
    private final Runnable ticket = this::serve;

    @SuppressWarnings("ThreadLocalUsage") // One for each runtime; its value is cleared after each ticket.
    private final ThreadLocal<@Nullable ServingThread> servingThreads = new ThreadLocal<>();

    Dispatcher(Executor executor, StallDetector stalls) {
        this.stalls = stalls;
        this.executor = executor;
    }

    /** Returns the cell whose turn this thread is taking, or null if there is none. */
    @Nullable
    InstanceCell<?, ?, ?> current() {
        ServingThread serving = servingThreads.get();
        return serving == null ? null : serving.cell;
    }

    /**
     * Returns whether the cell's turn is on this thread's stack, so that the cell cannot go on until the thread does.
     */
    boolean isOnCurrentThread(InstanceCell<?, ?, ?> cell) {
        ServingThread serving = servingThreads.get();
        return serving != null && (serving.cell == cell || serving.blockedCells.contains(cell));
    }

    /**
     * Queues a cell that has new calls. If the executor refuses, the calls fail with that refusal, unless this thread
     * is serving a cell already or another thread has taken the cell from the queue.
     */
    void admit(InstanceCell<?, ?, ?> cell) {
        readyCells.add(cell);
        Throwable refusal = issueTicket();
        if (refusal == null) {
            return;
        }
        if (servingThreads.get() == null && readyCells.remove(cell)) {
            cell.failWaitingCalls(refusal);
        } else {
            serve();
        }
    }

    /** Queues a cell whose work has begun. Such work is never dropped: if the executor refuses, this thread runs it. */
    void schedule(InstanceCell<?, ?, ?> cell) {
        readyCells.add(cell);
        if (issueTicket() != null) {
            serve();
        }
    }

    /** Submits a ticket to the executor. Returns what the executor threw, or null if it accepted the ticket. */
    private @Nullable Throwable issueTicket() {
        try {
            executor.execute(ticket);
            return null;
        } catch (RuntimeException | Error refusal) {
            return refusal;
        }
    }

    /**
     * Takes the cell's turn out of order, if the cell is queued. Called by a thread that is blocked until
     * {@code awaited} is done.
     */
    void help(InstanceCell<?, ?, ?> cell, Future<?> awaited) {
        ServingThread serving = requireNonNull(servingThreads.get());
        if (readyCells.remove(cell)) {
            InstanceCell<?, ?, ?> blocked = requireNonNull(serving.cell);
            List<InstanceCell<?, ?, ?>> before = serving.blockedCells;
            serving.blockedCells =
                    Stream.concat(before.stream(), Stream.of(blocked)).toList();
            serving.cell = cell;
            try {
                cell.takeTurn(awaited);
            } finally {
                serving.blockedCells = before;
                serving.cell = blocked;
            }
        }
    }

    /**
     * Clears the thread's interrupt status, so that an interrupt during one step does not fail the next step. The
     * status is restored when the thread stops serving cells.
     */
    void setInterruptAside() {
        if (Thread.interrupted()) {
            requireNonNull(servingThreads.get()).interrupted = true;
        }
    }

    private void serve() {
        ServingThread outer = servingThreads.get();
        if (outer != null) {
            // This thread is serving a cell already. The outer call's loop runs the ticket, so that the stack does not
            // grow.
            outer.tickets++;
            return;
        }
        ServingThread serving = new ServingThread();
        servingThreads.set(serving);
        try {
            stalls.watch(serving);
            for (; serving.tickets > 0; serving.tickets--) {
                InstanceCell<?, ?, ?> cell = readyCells.poll();
                if (cell != null) {
                    serving.cell = cell;
                    cell.takeTurn(null);
                }
            }
        } finally {
            stalls.unwatch(serving);
            servingThreads.set(null);
            if (serving.interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
