package dev.detent.async;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.dsl.WorkflowDraft;
import dev.detent.dsl.Workflows;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A workflow whose async action returns the future that is sent as the payload, and whose sync one runs the payload.
 */
final class Fixture {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    private Fixture() {}

    static WorkflowDraft<String, String, Void> draft() {
        return Workflows.parse("""
                        workflow: shop
                        states: {New: , Paid: {entry: wait}, Packing: , Done: {final: true}, Canceled: {final: true}}
                        transitions:
                          - {from: New, on: pay, to: Paid}
                          - {from: New, on: cancel, to: Canceled}
                          - {from: Paid, on: ship, to: Packing}
                          - {from: Packing, always: true, to: Done}
                          - {from: "*", on: run, do: run}
                          - {from: "*", on: wait, do: wait}
                        """)
                .action("run", call -> call.payload(Runnable.class).run())
                .asyncAction("wait", call -> {
                    if (call.payload() instanceof Supplier<?> supplier) {
                        return (CompletionStage<?>) supplier.get();
                    }
                    return call.payload() == null
                            ? CompletableFuture.completedStage(null)
                            : call.payload(CompletionStage.class);
                });
    }

    static AsyncRuntime.Builder<String, String, Void> builder() {
        return AsyncRuntime.builder(draft().compile());
    }

    /** Everything runs in the caller's thread, so each call has had all its effect when it returns. */
    static AsyncRuntime<String, String, Void> direct(String... ids) {
        return started(builder().executor(Runnable::run), ids);
    }

    static AsyncRuntime<String, String, Void> started(
            AsyncRuntime.Builder<String, String, Void> builder, String... ids) {
        AsyncRuntime<String, String, Void> runtime = builder.build();
        Stream.of(ids).forEach(runtime::start);
        return runtime;
    }

    static Runnable task(Runnable body) {
        return body;
    }

    static Supplier<CompletionStage<?>> awaiting(Supplier<CompletionStage<?>> stage) {
        return stage;
    }

    static <T> T result(CompletableFuture<T> future) {
        assertThat(future).succeedsWithin(PATIENCE);
        return future.join();
    }

    static Throwable failure(CompletableFuture<?> future) {
        Throwable failure = result(future.handle((value, thrown) -> thrown));
        assertThat(failure).as("the failure of %s", future).isNotNull();
        return failure;
    }

    static UndeliveredException.Why whyUndelivered(CompletableFuture<?> future) {
        return ((UndeliveredException) failure(future)).why();
    }
}
