package dev.detent.internal.store;

import java.util.concurrent.TimeUnit;

/** Wakes all who wait. A waiter reads the count before it looks for work, so that it misses no ring. Thread-safe. */
final class WakeSignal {
    private long rings;

    synchronized void ring() {
        rings++;
        notifyAll();
    }

    synchronized long rings() {
        return rings;
    }

    /** Returns once it has rung more often than that, or the time has passed. */
    synchronized void awaitAfter(long heard, long nanos) throws InterruptedException {
        long end = System.nanoTime() + nanos;
        for (long left = nanos; rings == heard && left > 0; left = end - System.nanoTime()) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
    }
}
