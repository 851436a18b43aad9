package dev.detent.bench.async;

import dev.detent.bench.harness.Named;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Sends rounds of an event to every id, then waits for all. JMH extends this class, and fills its fields. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class AsyncBenchmark {
    private static final int IDS = 10_000;
    private static final int ROUNDS = 10;

    @Param("keyed")
    String workload;

    @Param("detent")
    String subject;

    private final String[] ids =
            IntStream.range(0, IDS).mapToObj(id -> "id-" + id).toArray(String[]::new);
    private final Map<String, Gate> gates = new HashMap<>();
    private AsyncSubject.Running running;
    private int rounds;

    @Setup
    public void start() {
        Stream.of(ids).forEach(id -> gates.put(id, new Gate()));
        running = Named.find(AsyncGroup.SUBJECTS, subject).start(gates);
    }

    @Benchmark
    @OperationsPerInvocation(IDS * ROUNDS)
    public void send() {
        List<CompletableFuture<?>> replies = new ArrayList<>(IDS * ROUNDS);
        for (int round = 0; round < ROUNDS; round++) {
            Integer number = rounds++;
            for (String id : ids) {
                replies.add(running.flip(id, number));
            }
        }
        // Newest first, so that this thread parks a few times and not for every reply.
        for (int i = replies.size() - 1; i >= 0; i--) {
            replies.get(i).join();
        }
    }

    @TearDown
    public void check() {
        running.stop();
        if (!gates.values().stream().allMatch(gate -> gate.passedInOrder(rounds))) {
            throw new IllegalStateException(subject + " lost or reordered events");
        }
    }
}
