package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.detent.Call;
import dev.detent.Diagnostic;
import dev.detent.InstanceView;
import dev.detent.Listener;
import dev.detent.Outcome;
import dev.detent.Workflow;
import dev.detent.async.AsyncRuntime;
import dev.detent.dsl.WorkflowDraft;
import dev.detent.dsl.Workflows;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random workflows give the same trace on both runtimes, in whatever order the async actions complete. */
class EqualTracesTest {
    private static final int WORKFLOWS = 200;
    private static final int INSTANCES = 4;
    private static final int EVENTS = 15;

    /** A context whose guards answer from a seeded sequence, and whose actions now and then fail or raise. */
    private record Script(Random random, List<String> trace) {
        Script(int seed) {
            this(new Random(seed), new ArrayList<>());
        }

        boolean ask(String guard) {
            trace.add(guard);
            return random.nextBoolean();
        }

        void act(String action, Call<String, String, Script> call) {
            trace.add(action + " " + call.from() + " " + call.event() + " " + call.payload() + " " + call.to());
            switch (random.nextInt(12)) {
                case 0 -> throw new IllegalStateException(action);
                case 1 -> call.raise("a");
                default -> {}
            }
        }
    }

    private static WorkflowDraft<String, String, Script> draft(String yaml) {
        WorkflowDraft<String, String, Script> draft = Workflows.parse(yaml, Script.class);
        Stream.of("g", "h")
                .forEach(name -> draft.guard(name, call -> call.context().ask(name)));
        return draft.listener(new Listener<>() {
            @Override
            public void applied(InstanceView<String, Script> instance, Outcome.Applied<String, String> outcome) {
                instance.context().trace().add(outcome + " " + outcome.emitted() + " " + instance.snapshot());
            }

            @Override
            public void refused(InstanceView<String, Script> instance, Outcome.Refused<String, String> outcome) {
                instance.context().trace().add(outcome.toString());
            }

            @Override
            public void failed(InstanceView<String, Script> instance, Throwable failure) {
                instance.context().trace().add(failure.getMessage());
            }
        });
    }

    @Test
    void tracesAreEqual() {
        int suspensions = 0;
        for (int seed = 0; seed < WORKFLOWS; seed++) {
            Random random = new Random(seed);
            String yaml = RandomWorkflow.of(random).yaml();
            WorkflowDraft<String, String, Script> sync = draft(yaml);
            Stream.of("x", "y", "z")
                    .forEach(name -> sync.action(name, call -> call.context().act(name, call)));
            if (sync.check().stream().noneMatch(found -> found.severity() == Diagnostic.Severity.ERROR)) {
                suspensions += compare(sync.compile(), yaml, random, seed);
            }
        }
        assertThat(suspensions).isGreaterThan(WORKFLOWS);
    }

    /** One thread runs the executor's tasks and completes the actions, in an order that the seed decides. */
    private static int compare(Workflow<String, String, Script> sync, String yaml, Random random, int seed) {
        List<Runnable> pending = new ArrayList<>();
        AtomicInteger suspensions = new AtomicInteger();
        WorkflowDraft<String, String, Script> async = draft(yaml);
        for (String name : List.of("x", "y", "z")) {
            async.asyncAction(name, call -> {
                boolean later = random.nextInt(4) > 0;
                suspensions.addAndGet(later ? 1 : 0);
                return CompletableFuture.runAsync(
                        () -> call.context().act(name, call), later ? pending::add : Runnable::run);
            });
        }
        var runtime =
                AsyncRuntime.builder(async.compile()).executor(pending::add).build();
        List<Script> expected = new ArrayList<>();
        List<Script> actual = new ArrayList<>();
        List<CompletableFuture<?>> futures = new ArrayList<>();
        for (int number = 0; number < INSTANCES; number++) {
            List<String> events = random.ints(EVENTS, 0, 3)
                    .mapToObj(RandomWorkflow.EVENTS::get)
                    .toList();
            expected.add(runSync(sync, events, new Script(seed + number)));
            actual.add(new Script(seed + number));
            futures.add(runtime.start("i" + number, actual.get(number)));
            for (int i = 0; i < EVENTS; i++) {
                futures.add(runtime.send("i" + number, events.get(i), i));
            }
        }
        while (!pending.isEmpty()) {
            pending.remove(random.nextInt(pending.size())).run();
        }

        assertThat(futures).as("seed %d", seed).allMatch(CompletableFuture::isDone);
        assertThat(actual.stream().map(Script::trace).toList())
                .as("seed %d", seed)
                .isEqualTo(expected.stream().map(Script::trace).toList());
        return suspensions.get();
    }

    private static Script runSync(Workflow<String, String, Script> workflow, List<String> events, Script script) {
        // The listener puts each failure in the trace.
        catchThrowable(() -> {
            var instance = workflow.start(script);
            IntStream.range(0, EVENTS).forEach(i -> catchThrowable(() -> instance.fire(events.get(i), i)));
        });
        return script;
    }
}
