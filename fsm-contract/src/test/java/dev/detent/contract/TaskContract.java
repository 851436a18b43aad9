package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.detent.InstanceView;
import dev.detent.Listener;
import dev.detent.PermanentFailureException;
import dev.detent.Task;
import dev.detent.TaskResult;
import dev.detent.dsl.WorkflowDraft;
import dev.detent.dsl.Workflows;
import dev.detent.testing.ManualClock;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Tasks. A driver's call returns once the attempts that are due have run, and their steps too. */
interface TaskContract extends Contract {
    String CHARGE = """
            data: {note: {type: string, default: ""}}
            states:
              New:
              Charging: {task: {run: charge, attempts: 3, backoff: 1s, timeout: 1m, result: {receipt: string}}}
              Paid: {entry: x, final: true}
              Failed: {final: true}
              Expired: {final: true}
            transitions:
              - {from: New, on: pay, to: Charging}
              - {from: Charging, done: true, set: {note: event.receipt}, to: Paid}
              - {from: Charging, failed: true, set: {note: event.error}, to: Failed}
              - {from: Charging, after: 1h, to: Expired}
            """;

    record Receipt(String receipt) {}

    private static WorkflowDraft<String, String, Journal> draft(String yaml, ManualClock clock, Task<Journal> task) {
        return Workflows.parse(yaml, Journal.class)
                .clock(clock)
                .task("charge", task)
                .listener(new Listener<>() {
                    @Override
                    public void attemptFailed(InstanceView<String, Journal> instance, TaskResult<Journal> result) {
                        instance.context()
                                .note(result.attempt().number() + " "
                                        + result.failure()
                                                .orElseThrow()
                                                .getClass()
                                                .getSimpleName());
                    }

                    @Override
                    public void lateResult(InstanceView<String, Journal> instance, TaskResult<Journal> result) {
                        instance.context().note("late in " + instance.state());
                    }
                });
    }

    private Driver.Run<String, String> pay(String yaml, ManualClock clock, Journal journal, Task<Journal> task) {
        var run =
                driver().start(draft(yaml, clock, task).action("x", call -> {}).compile(), journal);
        assertThat(run.send("pay").states()).containsExactly("Charging");
        return run;
    }

    private static void after(long millis, ManualClock clock, Driver.Run<String, String> run) {
        clock.advance(Duration.ofMillis(millis));
        run.advance();
    }

    @Test
    default void doneSeesTheResult() {
        var run = pay(CHARGE, new ManualClock(), new Journal(), attempt -> new Receipt("r-1"));

        assertThat(run.states()).containsExactly("Paid");
        assertThat(run.data()).containsEntry("note", "r-1");
    }

    @Test
    default void attemptsShareAKeyAndBackOffUntilTheTaskFailsForGood() {
        ManualClock clock = new ManualClock();
        Journal journal = new Journal();
        Set<String> keys = ConcurrentHashMap.newKeySet();
        var run = pay(CHARGE, clock, journal, attempt -> {
            keys.add(attempt.key());
            throw new IOException("declined " + attempt.number());
        });

        after(999, clock, run);
        assertThat(journal.take()).containsExactly("1 IOException");
        after(1, clock, run);
        after(1_999, clock, run);
        assertThat(journal.take()).containsExactly("2 IOException");
        after(1, clock, run);
        assertThat(run.states()).containsExactly("Failed");
        assertThat(run.data()).containsEntry("note", "declined 3");
        assertThat(keys).hasSize(1);
    }

    @Test
    default void aTaskCanFailForGoodAtOnce() {
        var run = pay(CHARGE, new ManualClock(), new Journal(), attempt -> {
            throw new PermanentFailureException("stolen card");
        });

        assertThat(run.data()).containsEntry("note", "stolen card");
    }

    @Test
    default void aResultThatDoesNotFitFailsTheTaskForGood() {
        var run = pay(CHARGE, new ManualClock(), new Journal(), attempt -> Map.of("reciept", "r-1"));

        assertThat(run.data()).containsEntry("note", "the result of 'charge' does not fit: 'receipt' is missing");
    }

    @Test
    default void eachEntryIntoTheStateHasANewKey() {
        Set<String> keys = ConcurrentHashMap.newKeySet();
        var run = pay(
                CHARGE.replace("event.receipt}, to: Paid", "event.receipt}, to: New"),
                new ManualClock(),
                new Journal(),
                attempt -> {
                    keys.add(attempt.key());
                    return new Receipt("");
                });
        run.send("pay");

        assertThat(keys).hasSize(2);
    }

    @Test
    default void aTaskDoesNotStartIfItsStepFailsOrLeavesItsStateAgain() {
        Journal journal = new Journal();
        AtomicBoolean broken = new AtomicBoolean(true);
        var run = driver().start(
                        draft(
                                        CHARGE + "  - {from: Charging, always: true, do: check, to: Expired}",
                                        new ManualClock(),
                                        attempt -> {
                                            journal.note("ran");
                                            return null;
                                        })
                                .action("x", call -> {})
                                .action(
                                        "check",
                                        call -> assertThat(broken.getAndSet(false))
                                                .isFalse())
                                .compile(),
                        journal);

        assertThatThrownBy(() -> run.send("pay")).isInstanceOf(AssertionError.class);
        assertThat(run.send("pay").states()).containsExactly("Expired");
        assertThat(journal.take()).isEmpty();
    }

    @Test
    default void anAttemptThatTakesTooLongFailsAndItsResultIsLate() {
        ManualClock clock = new ManualClock();
        Journal journal = new Journal();
        var run = pay(CHARGE.replace("attempts: 3", "attempts: 1"), clock, journal, attempt -> {
            clock.advance(Duration.ofHours(2));
            return new Receipt("slow");
        });

        assertThat(run.data()).containsEntry("note", "the task 'charge' did not end within 1m");
        // A store may record the time-out while the task is still returning, and its result afterwards.
        List<String> lines = new ArrayList<>();
        await().pollDelay(Duration.ZERO)
                .pollInSameThread()
                .atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> {
                    lines.addAll(journal.take());
                    assertThat(lines).containsExactly("1 TimeoutException", "late in Failed");
                });
    }

    @Test
    default void aDeadlineThatPassesDuringAnAttemptMakesItsResultLate() {
        ManualClock clock = new ManualClock();
        Journal journal = new Journal();
        var run = pay(CHARGE.replace("timeout: 1m, ", ""), clock, journal, attempt -> {
            clock.advance(Duration.ofHours(2));
            return new Receipt("slow");
        });

        assertThat(run.states()).containsExactly("Expired");
        assertThat(journal.take()).containsExactly("late in Expired");
    }

    @Test
    default void aFailureAfterADeadlineIsLateAndUsesUpNoAttempt() {
        ManualClock clock = new ManualClock();
        Journal journal = new Journal();

        var run = pay(CHARGE.replace("timeout: 1m, ", ""), clock, journal, attempt -> {
            clock.advance(Duration.ofHours(2));
            throw new IOException("slow, and declined");
        });

        assertThat(journal.take()).containsExactly("late in Expired");
        assertThat(run.snapshot()).contains("\"revision\":2");
    }

    @Test
    default void aTimeOutAfterADeadlineIsNotAFailedAttempt() {
        ManualClock clock = new ManualClock();
        Journal journal = new Journal();

        var run = pay(CHARGE.replace("timeout: 1m", "timeout: 90m"), clock, journal, attempt -> {
            clock.advance(Duration.ofHours(2));
            return new Receipt("slow");
        });

        assertThat(journal.take()).containsExactly("late in Expired");
        assertThat(run.snapshot()).contains("\"revision\":2");
    }

    @Test
    default void aResultWhoseStepFailsIsKeptAndTheTaskIsNotRunAgain() {
        AtomicInteger runs = new AtomicInteger();
        Task<Journal> task = attempt -> new Receipt("r-" + runs.incrementAndGet());
        var run = driver().start(
                        draft(CHARGE, new ManualClock(), task)
                                .action("x", call -> {
                                    throw new IOException("down");
                                })
                                .compile(),
                        new Journal());
        assertThat(run.send("pay").isApplied()).isTrue();
        assertThat(run.states()).containsExactly("Charging");

        var mended = driver().restore(
                        draft(CHARGE, new ManualClock(), task)
                                .action(
                                        "x",
                                        call -> assertThat(call.payload(Receipt.class))
                                                .isEqualTo(new Receipt("r-1")))
                                .compile(),
                        run.snapshot(),
                        new Journal());
        mended.advance();
        assertThat(mended.data()).containsEntry("note", "r-1");
        assertThat(runs).hasValue(1);
    }

    @Test
    default void aRestoredTaskGoesOnWithItsKeyAndItsAttempts() {
        List<String> keys = new CopyOnWriteArrayList<>();
        Task<Journal> task = attempt -> {
            keys.add(attempt.key());
            return attempt.number() == 2 ? new Receipt("second") : Integer.parseInt("down");
        };
        String saved = pay(CHARGE, new ManualClock(), new Journal(), task).snapshot();
        ManualClock clock = new ManualClock();
        var twin = driver().restore(
                        draft(CHARGE, clock, task).action("x", call -> {}).compile(), saved, new Journal());
        after(1_000, clock, twin);

        assertThat(twin.data()).containsEntry("note", "second");
        assertThat(keys).containsExactly(keys.get(0), keys.get(0));
    }
}
