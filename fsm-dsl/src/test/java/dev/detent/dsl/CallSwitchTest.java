package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Call;
import dev.detent.Instance;
import dev.detent.StepFailedException;
import dev.detent.Workflow;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/**
 * A workflow calls its guards and operations through a generated class, unless it has too many of them. Transitions
 * that are never taken push a workflow past that limit, and it must then do the same as without them.
 */
class CallSwitchTest {
    private static final int STATES = 4;
    private static final int EVENTS = 3;

    @Test
    void aRandomWorkflowDoesTheSameWithAndWithoutTheGeneratedClass() {
        int failures = 0;
        for (int seed = 0; seed < 60; seed++) {
            Run generated = Run.of(seed, 0);
            Run plain = Run.of(seed, 130);

            assertThat(generated.log).as("seed %d", seed).isEqualTo(plain.log);
            assertThat(generated.usedGeneratedClass).isTrue();
            assertThat(plain.usedGeneratedClass).isFalse();
            failures += (int)
                    plain.log.stream().filter(line -> line.startsWith("failed")).count();
        }
        assertThat(failures).isPositive();
    }

    @Test
    void theGeneratedClassDoesNotKeepTheActionsOfAnUnusedWorkflow() {
        WeakReference<Object> captured = capturedByAnAction();

        for (int collections = 0; collections < 10 && captured.get() != null; collections++) {
            System.gc();
        }

        assertThat(captured.get()).isNull();
    }

    private static WeakReference<Object> capturedByAnAction() {
        List<String> log = new ArrayList<>();
        var builder = Workflows.define("once", String.class, String.class);
        builder.from("a").on("go").run("note", call -> log.add("ran")).to("a");
        builder.compile().start().fire("go");
        assertThat(log).containsExactly("ran");
        return new WeakReference<>(log);
    }

    /** What the Java of a random workflow was asked, and what 200 random events led to. */
    private static final class Run {
        final List<String> log = new ArrayList<>();
        boolean usedGeneratedClass;
        private final Random random;

        private Run(int seed) {
            random = new Random(seed);
        }

        static Run of(int seed, int unusedTransitions) {
            Run run = new Run(seed);
            Instance<String, String, Void> instance =
                    run.declare(unusedTransitions).start();
            for (int step = 0; step < 200; step++) {
                try {
                    run.log.add(instance.fire("e" + run.random.nextInt(EVENTS)).toString());
                } catch (StepFailedException failure) {
                    run.log.add("failed " + failure.getMessage() + " " + failure.getCause());
                }
                run.log.add(instance.state() + instance.data());
            }
            return run;
        }

        private Workflow<String, String, Void> declare(int unusedTransitions) {
            var builder = Workflows.define("random", String.class, String.class)
                    .data("n", FieldType.integer().orElse(0));
            for (int state = 0; state < STATES; state++) {
                for (int event = 0; event < EVENTS; event++) {
                    String name = "s" + state + "e" + event;
                    var on = builder.from("s" + state).on("e" + event);
                    if (random.nextBoolean()) {
                        builder.guard(name, call -> answer(name, call));
                        on = random.nextBoolean() ? on.when(name) : on.onlyIf(name + "() || n > 500");
                    }
                    on = random.nextBoolean() ? on.set("n", "(n + " + random.nextInt(100) + ") % 1000") : on;
                    for (int actions = 1 + random.nextInt(3); actions > 0; actions--) {
                        String action = name + "a" + actions;
                        on = on.run(action, call -> answer(action, call));
                    }
                    on.to("s" + (event == 0 ? (state + 1) % STATES : random.nextInt(STATES)));
                }
            }
            for (int unused = 0; unused < unusedTransitions; unused++) {
                String name = "unused" + unused;
                builder.from("s0")
                        .on(name)
                        .run(name, call -> answer(name, call))
                        .to("s0");
            }
            return builder.compile();
        }

        private boolean answer(String name, Call<String, String, Void> call) throws IOException {
            if (log.size() < 30) {
                usedGeneratedClass |= StackWalker.getInstance(StackWalker.Option.SHOW_HIDDEN_FRAMES)
                        .walk(frames ->
                                frames.anyMatch(frame -> frame.getClassName().contains("CallSwitchOfWorkflow")));
            }
            log.add(name + " " + call.data());
            if (random.nextInt(30) == 0) {
                throw new IOException(name);
            }
            return random.nextBoolean();
        }
    }
}
