package dev.detent.bench.async;

import dev.detent.bench.harness.Named;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A way to run gates by id. To add one, implement this and list it in {@link AsyncGroup}. */
interface AsyncSubject extends Named {
    /** Starts a gate for each id. This is not timed. */
    Running start(Map<String, Gate> gates);

    /** The started gates. */
    interface Running {
        /** Flips a gate; the future completes once that is done. */
        CompletableFuture<?> flip(String id, Integer number);

        void stop();
    }
}
