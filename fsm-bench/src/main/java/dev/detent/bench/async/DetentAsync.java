package dev.detent.bench.async;

import dev.detent.async.AsyncRuntime;
import dev.detent.dsl.Workflows;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The async runtime, through the public API. */
final class DetentAsync implements AsyncSubject {
    private enum Position {
        SHUT,
        OPEN
    }

    private enum Signal {
        FLIP
    }

    @Override
    public String name() {
        return "detent";
    }

    @Override
    public Running start(Map<String, Gate> gates) {
        // spotless:off
        var workflow = Workflows.define("gate", Position.class, Signal.class, Gate.class)
                .action("pass", call -> call.context().pass(call.payload(Integer.class)))
                .from(Position.SHUT).on(Signal.FLIP).run("pass").to(Position.OPEN)
                .from(Position.OPEN).on(Signal.FLIP).run("pass").to(Position.SHUT)
                .compile();
        // spotless:on
        ExecutorService pool = Executors.newWorkStealingPool(AsyncGroup.THREADS);
        var runtime = AsyncRuntime.builder(workflow).executor(pool).build();
        gates.forEach((id, gate) -> runtime.start(id, gate).join());
        return new Running() {
            @Override
            public CompletableFuture<?> flip(String id, Integer number) {
                return runtime.send(id, Signal.FLIP, number);
            }

            @Override
            public void stop() {
                runtime.close();
                pool.shutdown();
            }
        };
    }
}
