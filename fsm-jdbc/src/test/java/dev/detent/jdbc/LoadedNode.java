package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.catchThrowable;

import dev.detent.dsl.Workflows;
import dev.detent.testing.ManualClock;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import javax.sql.DataSource;

/**
 * A process that sends numbered events from several threads, with workers on, and prints a line for each
 * acknowledgement, attempt and message. Its arguments: the URL, its own number, the first event's and the last's.
 */
final class LoadedNode {
    static final int INSTANCES = 12;

    private static final String WORKFLOW = """
            workflow: meter
            data: {ticks: {type: int, default: 0}}
            states:
              On:
                parallel: true
                states:
                  Counter: {states: [Counting]}
                  Cycle: {states: {Idle: , Working: {task: {run: work}}, Resting: }}
            transitions:
              - {from: Counting, on: tick, set: {ticks: ticks + 1}, emit: ticked}
              - {from: Idle, on: tick, emit: began, to: Working}
              - {from: Working, done: true, to: Resting}
              - {from: Resting, after: 20ms, emit: rested, to: Idle}
            """;

    private LoadedNode() {}

    static WorkflowStore.Builder<String, String, Void> builder(DataSource pool, Clock clock, Consumer<String> out) {
        var workflow = Workflows.parse(WORKFLOW)
                .clock(clock)
                .task("work", attempt -> {
                    out.accept("task " + attempt.id() + " " + attempt.key());
                    return null;
                })
                .compile();
        return WorkflowStore.builder(workflow, pool)
                .pollInterval(Duration.ofMillis(10))
                .parkAfter(100)
                .outbox(message ->
                        out.accept("message " + message.id() + " " + message.revision() + "." + message.position()));
    }

    public static void main(String[] args) throws IOException {
        int node = Integer.parseInt(args[1]);
        AtomicInteger next = new AtomicInteger(Integer.parseInt(args[2]));
        int last = Integer.parseInt(args[3]);
        // Each node lives a day after the one before, whose leases have therefore ended.
        ManualClock clock = new ManualClock();
        clock.advance(Duration.ofDays(node));
        try (var pool = TestDatabase.pool(args[0]);
                var store = builder(pool, clock, LoadedNode::say).build()) {
            say("ready");
            if (System.in.read() < 0) {
                return;
            }
            OnEachDatabase.inThreads(6, thread -> {
                for (int number = next.getAndIncrement(); number <= last; number = next.getAndIncrement()) {
                    clock.advance(Duration.ofMillis(1));
                    // Other nodes send the even numbers with the same keys.
                    String key = number % 2 == 0 ? number + "/all" : number + "/" + node;
                    String id = "m" + number / 2 % INSTANCES;
                    tick(store, id, key, thread % 2 == 0);
                    say("ack " + id + " " + key);
                }
                return thread;
            });
        }
    }

    private static void tick(WorkflowStore<String, String, Void> store, String id, String key, boolean async) {
        Throwable failure;
        do {
            failure = catchThrowable(
                    () -> (async ? store.async().sendOnce(id, key, "tick").join() : store.fireOnce(id, key, "tick"))
                            .orThrow());
        } while (failure instanceof ConflictException
                || (failure != null && failure.getCause() instanceof ConflictException));
        if (failure != null) {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    /** One write, so that a kill cannot tear the line. Without a reader, the test is gone. */
    private static void say(String line) {
        System.out.writeBytes((line + "\n").getBytes(StandardCharsets.UTF_8));
        if (System.out.checkError()) {
            Runtime.getRuntime().halt(1);
        }
    }
}
