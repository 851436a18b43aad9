package dev.detent.internal.threads;

import java.util.concurrent.TimeUnit;

/**
 * Wakes all waiting threads. A thread reads the count of signals before it looks for work, so that it misses no signal.
 * Thread-safe.
 */
public final class WakeSignal {
    private long signalCount;

    public synchronized void signal() {
        signalCount++;
        notifyAll();
    }

    public synchronized long signalCount() {
        return signalCount;
    }

    /** Waits until the count of signals exceeds {@code seen}, or until the time has passed. */
    public synchronized void awaitAfter(long seen, long nanos) throws InterruptedException {
        long end = System.nanoTime() + nanos;
        for (long left = nanos; signalCount == seen && left > 0; left = end - System.nanoTime()) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
    }
}
