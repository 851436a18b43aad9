package dev.detent.bench.async;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The least that keeps order: a map of each id's last future. It has no bound, and one failure ends an id for good. */
final class ChainAsync implements AsyncSubject {
    @Override
    public String name() {
        return "chain";
    }

    @Override
    public Running start(Map<String, Gate> gates) {
        ExecutorService pool = Executors.newWorkStealingPool(AsyncGroup.THREADS);
        Map<String, CompletableFuture<Gate>> tails = new ConcurrentHashMap<>();
        gates.forEach((id, gate) -> tails.put(id, CompletableFuture.completedFuture(gate)));
        return new Running() {
            @Override
            public CompletableFuture<?> flip(String id, Integer number) {
                return requireNonNull(tails.computeIfPresent(
                        id,
                        (key, tail) -> tail.thenApplyAsync(
                                gate -> {
                                    gate.flip(number);
                                    return gate;
                                },
                                pool)));
            }

            @Override
            public void stop() {
                pool.shutdown();
            }
        };
    }
}
