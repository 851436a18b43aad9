package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.StepFailedException;
import dev.detent.dsl.Workflows;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.driver.AttemptTracker;
import dev.detent.internal.driver.Command;
import dev.detent.internal.driver.InstanceDriver;
import dev.detent.internal.driver.LaunchPolicy;
import dev.detent.internal.driver.Progress;
import dev.detent.internal.driver.RunningAttempt;
import dev.detent.internal.driver.StepBudget;
import dev.detent.internal.driver.StepResult;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.TaskAttempt;
import dev.detent.testing.ManualClock;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The order in which the driver takes steps, attempts and results, with the test in the place of a runtime. */
class InstanceDriverTest {
    private static final String YAML = """
            states:
              Charging: {task: {run: charge, attempts: %d, timeout: %dms}}
              Paid: {final: true}
              Failed: {final: true}
              Expired: {final: true}
            transitions:
              - {from: Charging, done: true, to: Paid}
              - {from: Charging, failed: true, to: Failed}
              - {from: Charging, after: %dms, do: expire, to: Expired}
              - {from: Charging, on: cancel, to: Failed}
            """;

    /** One started instance, and what the driver has yielded for it. */
    private static final class Driven {
        final ManualClock clock = new ManualClock();
        final AttemptTracker<Void> attempts = new AttemptTracker<>();
        final List<RunningAttempt<Void>> launched = new ArrayList<>();
        final List<String> log = new ArrayList<>();
        final CompiledWorkflow<String, String, Void> workflow;
        final Interpreter<String, String, Void> instance;
        LaunchPolicy policy = LaunchPolicy.BACKGROUND;
        StepBudget budget = StepBudget.UNLIMITED;
        boolean expiryFails;

        Driven(int maxAttempts, int timeout, int expiry) {
            workflow = CompiledWorkflow.of(Workflows.parse(YAML.formatted(maxAttempts, timeout, expiry))
                    .clock(clock)
                    .task("charge", attempt -> null)
                    .action("expire", call -> {
                        if (expiryFails) {
                            throw new IOException("down");
                        }
                    })
                    .compile());
            instance = new Interpreter<>(
                    workflow.linked(), "1", null, workflow.instanceFactory().start(Map.of()));
            drive(new Command.Start<>());
            log.clear();
        }

        Driven launchFirstAttempt() {
            drive(new Command.Wake<>());
            log.clear();
            return this;
        }

        void pass(long millis) {
            clock.advance(Duration.ofMillis(millis));
        }

        void endFirstAttempt(boolean succeeds) {
            TaskAttempt<Void> attempt = launched.get(0).attempt();
            launched.get(0).end(succeeds ? attempt.succeeded(null) : attempt.failed(new IOException()), clock.millis());
        }

        Progress.Finished<String, String, Void> drive(Command<String> command) {
            var driver = new InstanceDriver<>(instance, workflow.reporter(), attempts, policy, budget, command);
            while (true) {
                Progress<String, String, Void> progress = driver.next();
                if (progress instanceof Progress.Finished<String, String, Void> finished) {
                    return finished;
                } else if (progress instanceof Progress.Launch<String, String, Void> launch) {
                    launch.attempt().begin(clock.millis());
                    launched.add(launch.attempt());
                    log.add("launch " + launch.attempt().attempt().number());
                } else if (progress instanceof StepResult.AttemptEnded<String, String, Void> ended) {
                    log.add("attempt " + ended.disposition());
                } else {
                    log.add(progress instanceof StepResult.Failed ? "step failed" : "step to " + instance.state());
                }
            }
        }
    }

    @Test
    void aFirstAttemptGoesAheadOfADeadlineThatLeavesItsState() {
        Driven driven = new Driven(2, 100, 10);
        driven.pass(50);

        driven.drive(new Command.Wake<>());

        assertThat(driven.log).containsExactly("launch 1", "step to Expired");
    }

    @Test
    void aRetryWaitsForADeadlineThatMakesItNeedless() {
        Driven driven = new Driven(2, 100, 10).launchFirstAttempt();
        driven.endFirstAttempt(false);
        driven.pass(50);

        driven.drive(new Command.Wake<>());

        assertThat(driven.log).containsExactly("attempt FAILED", "step to Expired");
    }

    @Test
    void aRetryGoesAheadOfAnEventOnlyIfItRunsInline() {
        Driven background = new Driven(2, 100, 1_000).launchFirstAttempt();
        Driven inline = new Driven(2, 100, 1_000).launchFirstAttempt();
        inline.policy = LaunchPolicy.INLINE;

        for (Driven driven : List.of(background, inline)) {
            driven.endFirstAttempt(false);
            driven.drive(new Command.Send<>("cancel", null));
        }

        assertThat(background.log).containsExactly("attempt FAILED", "step to Failed");
        assertThat(inline.log).containsExactly("attempt FAILED", "launch 2", "step to Failed");
    }

    @Test
    void aSuccessAfterTheTimeOutPreventsTheRetry() {
        Driven driven = new Driven(2, 10, 1_000).launchFirstAttempt();
        driven.pass(50);
        driven.endFirstAttempt(true);

        driven.drive(new Command.Wake<>());

        assertThat(driven.log).containsExactly("attempt FAILED", "attempt SUCCEEDED", "step to Paid");
    }

    @Test
    void aResultBehindAFailingStepIsRecordedAndTheEventIsNotTaken() {
        Driven driven = new Driven(1, 100, 10).launchFirstAttempt();
        driven.expiryFails = true;
        driven.pass(50);
        driven.endFirstAttempt(true);

        var finished = driven.drive(new Command.Send<>("cancel", null));

        assertThat(driven.log).containsExactly("step failed", "attempt SUCCEEDED");
        assertThat(finished.failure()).isInstanceOf(StepFailedException.class);
        assertThat(driven.instance.state()).isEqualTo("Charging");
    }

    @Test
    void aResultBehindAStepThatIsOverBudgetIsRecorded() {
        Driven driven = new Driven(1, 100, 10).launchFirstAttempt();
        driven.budget = isDue -> false;
        driven.pass(50);
        driven.endFirstAttempt(true);

        assertThat(driven.drive(new Command.Wake<>()).overBudget()).isTrue();
        assertThat(driven.log).containsExactly("attempt SUCCEEDED");
    }

    @Test
    void catchingUpToATimeTakesTheResultAndItsStepButNothingLater() {
        Driven driven = new Driven(1, 100, 1_000).launchFirstAttempt();
        long before = driven.clock.millis();
        driven.pass(50);

        driven.drive(new Command.CatchUp<>(before));
        assertThat(driven.log).isEmpty();

        driven.endFirstAttempt(true);
        driven.pass(2_000);
        driven.drive(new Command.CatchUp<>(before + 50));
        assertThat(driven.log).containsExactly("attempt SUCCEEDED", "step to Paid");
    }

    @Test
    void whatHappensDoesNotDependOnHowOftenTheInstanceIsWoken() {
        Random random = new Random(15);
        Set<List<String>> seen = new HashSet<>();
        for (int round = 0; round < 150; round++) {
            int timeout = 1 + random.nextInt(5);
            int expiry = 1 + random.nextInt(5);
            int end = 1 + random.nextInt(5);
            boolean succeeds = random.nextBoolean();
            Driven often = new Driven(1, timeout, expiry).launchFirstAttempt();
            Driven once = new Driven(1, timeout, expiry).launchFirstAttempt();
            for (int time = 1; time <= 6; time++) {
                for (Driven driven : List.of(often, once)) {
                    driven.pass(1);
                    if (time == end) {
                        driven.endFirstAttempt(succeeds);
                    }
                }
                often.drive(new Command.Wake<>());
            }
            once.drive(new Command.Wake<>());

            assertThat(once.log)
                    .as("timeout %d, expiry %d, end %d", timeout, expiry, end)
                    .isEqualTo(often.log);
            assertThat(once.instance.snapshot()).isEqualTo(often.instance.snapshot());
            seen.add(once.log);
        }
        assertThat(seen).hasSizeGreaterThan(6);
    }
}
