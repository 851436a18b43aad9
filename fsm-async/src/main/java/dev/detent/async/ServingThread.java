package dev.detent.async;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one thread is doing for a dispatcher, from when the thread begins to serve cells until it stops. */
final class ServingThread {
    final Thread thread = Thread.currentThread();

    /** The cell whose turn the thread is taking. A write to this field also publishes {@link #blockedCells}. */
    volatile @Nullable InstanceCell<?, ?, ?> cell;

    /** The cells whose steps are blocked further down this thread's stack, waiting for the current cell. */
    List<InstanceCell<?, ?, ?>> blockedCells = List.of();

    int tickets = 1;
    boolean interrupted;

    private @Nullable ServingThread previous;
    private @Nullable ServingThread next;

    /**
     * The threads that are serving cells. Adding and removing a thread take constant time and allocate nothing, because
     * the threads are the nodes of linked lists. There are several lists, so that threads seldom share a lock.
     */
    static final class Registry {
        private static final int STRIPES = 16;

        private final Stripe[] stripes =
                Stream.generate(Stripe::new).limit(STRIPES).toArray(Stripe[]::new);

        void add(ServingThread serving) {
            stripeOf(serving).add(serving);
        }

        void remove(ServingThread serving) {
            stripeOf(serving).remove(serving);
        }

        List<ServingThread> all() {
            List<ServingThread> all = new ArrayList<>();
            for (Stripe stripe : stripes) {
                stripe.copyTo(all);
            }
            return all;
        }

        private Stripe stripeOf(ServingThread serving) {
            return stripes[System.identityHashCode(serving.thread) & (STRIPES - 1)];
        }
    }

    private static final class Stripe {
        private @Nullable ServingThread first;

        synchronized void add(ServingThread serving) {
            serving.next = first;
            if (first != null) {
                first.previous = serving;
            }
            first = serving;
        }

        synchronized void remove(ServingThread serving) {
            if (serving.previous == null) {
                first = serving.next;
            } else {
                serving.previous.next = serving.next;
            }
            if (serving.next != null) {
                serving.next.previous = serving.previous;
            }
        }

        synchronized void copyTo(List<ServingThread> all) {
            for (ServingThread serving = first; serving != null; serving = serving.next) {
                all.add(serving);
            }
        }
    }
}
