package dev.detent.contract;

import static dev.detent.internal.driver.AttemptDisposition.DUPLICATE;
import static dev.detent.internal.driver.AttemptDisposition.LATE;
import static dev.detent.internal.driver.AttemptDisposition.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.dsl.Workflows;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.driver.AttemptDisposition;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of the results of attempts that overlap, as they do after a time-out or when a paused node resumes. */
class OverlappingAttemptsTest {
    private static final String YAML = """
            data: {order: {type: int, default: 17}}
            states: {New: , Charging: {task: {run: charge %1$s}}, Shipping: {task: {run: ship %1$s}}}
            transitions:
              - {from: New, on: pay, to: Charging}
              - {from: New, on: ship, to: Shipping}
              - {from: [Charging, Shipping], on: cancel, to: New}
              - {from: [Charging, Shipping], done: true, to: New}
            """;

    private CompiledWorkflow<String, String, Void> workflow;
    private Interpreter<String, String, Void> instance;

    private void start(String taskSettings) {
        workflow = CompiledWorkflow.of(Workflows.parse(YAML.formatted(taskSettings))
                .clock(new ManualClock())
                .task("charge", attempt -> null)
                .task("ship", attempt -> null)
                .compile());
        instance = new Interpreter<>(
                workflow.linked(), "1", null, workflow.instanceFactory().start(Map.of()));
        drive(new Command.Start<>(), new AttemptTracker<>());
    }

    /** Sends the event, and returns an attempt at the task that is then waiting. */
    private TaskAttempt<Void> enter(String event) {
        send(event);
        return new TaskAttempt<>(instance, instance.pendingWork().invocations().get(0));
    }

    private void send(String event) {
        drive(new Command.Send<>(event, null), new AttemptTracker<>());
    }

    private AttemptDisposition succeed(TaskAttempt<Void> attempt) {
        return report(attempt.succeeded(null));
    }

    /** Reports a result as another node would: to an instance that it has restored from the snapshot. */
    private AttemptDisposition report(TaskAttempt.Result<Void> result) {
        instance = new Interpreter<>(
                workflow.linked(), "1", null, workflow.instanceFactory().restore(instance.snapshot(), "1"));
        RunningAttempt<Void> running = new RunningAttempt<>(result.attempt());
        running.end(result, instance.now());
        AttemptTracker<Void> attempts = new AttemptTracker<>();
        attempts.add(running);
        return drive(new Command.Wake<>(), attempts).get(0);
    }

    private List<AttemptDisposition> drive(Command<String> command, AttemptTracker<Void> attempts) {
        var driver = new InstanceDriver<>(
                instance, workflow.reporter(), attempts, LaunchPolicy.SCHEDULED, StepBudget.UNLIMITED, command);
        List<AttemptDisposition> dispositions = new ArrayList<>();
        for (var progress = driver.next(); !(progress instanceof Progress.Finished); progress = driver.next()) {
            if (progress instanceof StepResult.AttemptEnded<String, String, Void> ended) {
                dispositions.add(ended.disposition());
            }
        }
        return dispositions;
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", key: order"})
    void aResultThatHasCountedIsNotLateTheSecondTime(String settings) {
        start(settings);
        TaskAttempt<Void> attempt = enter("pay");
        assertThat(succeed(attempt)).isEqualTo(SUCCEEDED);
        String before = instance.snapshot();

        assertThat(succeed(attempt)).isEqualTo(DUPLICATE);
        assertThat(report(attempt.failed(new IOException()))).isEqualTo(DUPLICATE);
        assertThat(instance.snapshot()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", key: order"})
    void aLateSuccessIsLateOnce(String settings) {
        start(settings);
        TaskAttempt<Void> attempt = enter("pay");
        send("cancel");

        assertThat(succeed(attempt)).isEqualTo(LATE);
        assertThat(succeed(attempt)).isEqualTo(DUPLICATE);
    }

    @Test
    void aDuplicateDoesNotEndTheNextInvocation() {
        start("");
        TaskAttempt<Void> first = enter("pay");
        succeed(first);
        enter("pay");

        assertThat(succeed(first)).isEqualTo(DUPLICATE);
        assertThat(instance.state()).isEqualTo("Charging");
    }

    @Test
    void theSuccessOfAnAbandonedAttemptCountsForTheNextInvocationWithItsKey() {
        start("");
        TaskAttempt<Void> first = enter("pay");
        send("cancel");
        TaskAttempt<Void> second = enter("pay");

        assertThat(succeed(first)).isEqualTo(SUCCEEDED);
        assertThat(succeed(second)).isEqualTo(DUPLICATE);
    }

    @Test
    void theFailureOfAnAbandonedAttemptDoesNotFailTheNextInvocation() {
        start("");
        TaskAttempt<Void> first = enter("pay");
        send("cancel");
        TaskAttempt<Void> second = enter("pay");

        assertThat(report(first.failed(new IOException()))).isEqualTo(LATE);
        assertThat(succeed(second)).isEqualTo(SUCCEEDED);
    }

    @Test
    void anotherTaskWithTheSameKeyDoesNotHideALateSuccess() {
        start(", key: order");
        TaskAttempt<Void> charge = enter("pay");
        send("cancel");
        TaskAttempt<Void> ship = enter("ship");

        assertThat(ship.key()).isEqualTo(charge.key());
        assertThat(succeed(ship)).isEqualTo(SUCCEEDED);
        assertThat(succeed(charge)).isEqualTo(LATE);
    }
}
