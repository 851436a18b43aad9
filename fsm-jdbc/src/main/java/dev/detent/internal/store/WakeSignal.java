package dev.detent.internal.store;

import java.util.concurrent.TimeUnit;

/**
 * Wakes all waiting threads. A thread reads the count of signals before it looks for work, so that it misses no signal.
 * Thread-safe.
 */
final class WakeSignal {
    private long signalCount;

    synchronized void signal() {
        signalCount++;
        notifyAll();
    }

    synchronized long signalCount() {
        return signalCount;
    }

    /** Waits until the count of signals exceeds {@code seen}, or until the time has passed. */
    synchronized void awaitAfter(long seen, long nanos) throws InterruptedException {
        long end = System.nanoTime() + nanos;
        for (long left = nanos; signalCount == seen && left > 0; left = end - System.nanoTime()) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
    }
}
