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
    /** What one thread is doing for this dispatcher. */
    private static final class ThreadState {
        @Nullable
        InstanceCell<?, ?, ?> cell;

        /** The cells whose steps are blocked further down this thread's stack, waiting for the current cell. */
        List<InstanceCell<?, ?, ?>> blockedCells = List.of();

        int tickets = 1;
        boolean interrupted;
    }

    private final Executor executor;
    private final Queue<InstanceCell<?, ?, ?>> readyCells = new ConcurrentLinkedQueue<>();
    private final Runnable ticket = this::serve;

    @SuppressWarnings("ThreadLocalUsage") // One for each runtime; its value is cleared after each ticket.
    private final ThreadLocal<@Nullable ThreadState> threadStates = new ThreadLocal<>();

    Dispatcher(Executor executor) {
        this.executor = executor;
    }

    /** Returns the cell whose turn this thread is taking, or null if there is none. */
    @Nullable
    InstanceCell<?, ?, ?> current() {
        ThreadState threadState = threadStates.get();
        return threadState == null ? null : threadState.cell;
    }

    /**
     * Returns whether the cell's turn is on this thread's stack, so that the cell cannot go on until the thread does.
     */
    boolean isOnCurrentThread(InstanceCell<?, ?, ?> cell) {
        ThreadState threadState = threadStates.get();
        return threadState != null && (threadState.cell == cell || threadState.blockedCells.contains(cell));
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
        if (threadStates.get() == null && readyCells.remove(cell)) {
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
        ThreadState threadState = requireNonNull(threadStates.get());
        if (readyCells.remove(cell)) {
            InstanceCell<?, ?, ?> blocked = requireNonNull(threadState.cell);
            List<InstanceCell<?, ?, ?>> before = threadState.blockedCells;
            threadState.blockedCells =
                    Stream.concat(before.stream(), Stream.of(blocked)).toList();
            threadState.cell = cell;
            try {
                cell.takeTurn(awaited);
            } finally {
                threadState.cell = blocked;
                threadState.blockedCells = before;
            }
        }
    }

    /**
     * Clears the thread's interrupt status, so that an interrupt during one step does not fail the next step. The
     * status is restored when the thread stops serving cells.
     */
    void setInterruptAside() {
        if (Thread.interrupted()) {
            requireNonNull(threadStates.get()).interrupted = true;
        }
    }

    private void serve() {
        ThreadState outer = threadStates.get();
        if (outer != null) {
            // This thread is serving a cell already. The outer call's loop runs the ticket, so that the stack does not
            // grow.
            outer.tickets++;
            return;
        }
        ThreadState threadState = new ThreadState();
        threadStates.set(threadState);
        try {
            for (; threadState.tickets > 0; threadState.tickets--) {
                threadState.cell = readyCells.poll();
                if (threadState.cell != null) {
                    threadState.cell.takeTurn(null);
                }
            }
        } finally {
            threadStates.set(null);
            if (threadState.interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
