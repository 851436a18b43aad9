package dev.detent.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.RestoreException;
import dev.detent.StepFailedException;
import dev.detent.dsl.Workflows;
import dev.detent.testing.ManualClock;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Timers. A runtime may fire them by itself, so these look at what has happened once {@code advance()} has returned.
 */
interface TimerContract extends Contract {
    String EXPIRY = """
            states: {Waiting: , Expired: {entry: x, final: true}, Paid: {final: true}}
            transitions: [{from: Waiting, after: 10s, to: Expired}, {from: Waiting, on: pay, to: Paid}]
            """;

    private Driver.Run<String, String> start(String yaml, ManualClock clock, Journal journal) {
        return driver().start(Journal.draft(yaml).clock(clock).compile(), journal);
    }

    private static List<String> after(int seconds, ManualClock clock, Driver.Run<String, String> run) {
        clock.advance(Duration.ofSeconds(seconds));
        run.advance();
        return run.states();
    }

    @Test
    default void aTimerFiresAtItsDeadlineAndNotBefore() {
        ManualClock clock = new ManualClock();
        var run = start(EXPIRY, clock, new Journal());

        assertThat(after(9, clock, run)).containsExactly("Waiting");
        assertThat(after(1, clock, run)).containsExactly("Expired");
    }

    @Test
    default void aDueTimerFiresBeforeAnEvent() {
        ManualClock clock = new ManualClock();
        var run = start(EXPIRY, clock, new Journal());
        clock.advance(Duration.ofSeconds(10));

        assertThat(run.refusalOf("pay").state()).isEqualTo("Expired");
    }

    @Test
    default void aRestoredTimerKeepsItsDeadlineAndFiresOnce() {
        ManualClock first = new ManualClock();
        var run = start(EXPIRY, first, new Journal());
        after(4, first, run);
        String saved = run.snapshot();
        assertThat(saved)
                .contains("\"entered\":{\"Waiting\":\"2000-01-01T00:00:00Z\"}")
                .contains("\"timers\":[{\"state\":\"Waiting\",\"after\":\"10s\",\"due\":\"2000-01-01T00:00:10Z\","
                        + "\"does\":[\"do x\",\"to Expired\"]}]");

        for (int restoredAt : List.of(6, 20)) {
            Journal journal = new Journal();
            ManualClock clock = new ManualClock();
            clock.advance(Duration.ofSeconds(restoredAt));
            var twin = driver().restore(Journal.draft(EXPIRY).clock(clock).compile(), saved, journal);

            assertThat(after(restoredAt == 6 ? 3 : 0, clock, twin))
                    .containsExactly(restoredAt == 6 ? "Waiting" : "Expired");
            assertThat(after(1, clock, twin)).containsExactly("Expired");
            assertThat(journal.take()).containsExactly("x");
        }
    }

    @Test
    default void timersFireByDeadlineThenWrittenOrderEachTimedAtItsDeadline() {
        ManualClock clock = new ManualClock();
        Journal journal = new Journal();
        var run = start("""
                states: {P: {states: [A, B, C]}}
                transitions:
                  - {from: B, after: 2s, do: z, to: C}
                  - {from: P, after: 3s, do: y}
                  - {from: A, after: 1s, do: x, to: B}
                """, clock, journal);

        assertThat(after(3, clock, run)).containsExactly("C");
        assertThat(journal.take()).containsExactly("x", "z", "y");
    }

    @Test
    default void enteringAgainArmsAgainButStayingDoesNot() {
        ManualClock clock = new ManualClock();
        var run = start(
                EXPIRY.replace("}]", "}, {from: Waiting, on: renew, to: Waiting}, {from: Waiting, on: look}]"),
                clock,
                new Journal());
        after(9, clock, run);
        run.send("renew");
        assertThat(after(9, clock, run)).containsExactly("Waiting");
        run.send("look");

        assertThat(after(1, clock, run)).containsExactly("Expired");
    }

    @Test
    default void aFalseGuardUsesTheTimerUpForGood() {
        ManualClock clock = new ManualClock();
        Journal journal = new Journal();
        String guarded = EXPIRY.replace("10s", "10s, if: g()");
        var run = start(guarded, clock, journal);
        journal.set("g", false);
        after(10, clock, run);

        var upgraded = driver().restore(
                        Journal.draft(guarded + "version: 2").clock(clock).compile(), run.snapshot(), new Journal());
        assertThat(after(60, clock, upgraded)).containsExactly("Waiting");
        assertThat(after(60, clock, run)).containsExactly("Waiting");
        assertThat(journal.take()).containsExactly("g?");
    }

    @Test
    default void aTimerWhoseStepThrowsStaysDueAndFailsTheEvent() {
        ManualClock clock = new ManualClock();
        AtomicBoolean broken = new AtomicBoolean(true);
        var run = driver().start(
                        Workflows.parse(EXPIRY, Journal.class)
                                .clock(clock)
                                .action("x", call -> {
                                    if (broken.get()) {
                                        throw new IOException("down");
                                    }
                                })
                                .compile(),
                        new Journal());
        clock.advance(Duration.ofSeconds(10));

        assertThatThrownBy(() -> run.send("pay"))
                .isInstanceOf(StepFailedException.class)
                .hasMessageContaining("after 10s");
        assertThat(run.states()).containsExactly("Waiting");
        broken.set(false);
        assertThat(run.refusalOf("pay").state()).isEqualTo("Expired");
    }

    @Test
    default void aFailedStepLeavesTheTimersAsTheyWere() {
        ManualClock clock = new ManualClock();
        var run = driver().start(
                        Journal.draft(EXPIRY.replace("Paid: {", "Paid: {entry: boom, "))
                                .clock(clock)
                                .action("boom", call -> {
                                    throw new IOException("down");
                                })
                                .compile(),
                        new Journal());

        assertThatThrownBy(() -> run.send("pay")).isInstanceOf(StepFailedException.class);
        assertThat(after(10, clock, run)).containsExactly("Expired");
    }

    @Test
    default void anUpgradeStartsTheTimersThatAStateGainedAndDropsThoseItLost() {
        ManualClock clock = new ManualClock();
        String saved = start(EXPIRY, new ManualClock(), new Journal()).snapshot();
        String longer = EXPIRY.replace("10s", "1m");
        var run = driver().restore(
                        Journal.draft(longer + "version: 2").clock(clock).compile(), saved, new Journal());
        run.advance();

        assertThat(after(59, clock, run)).containsExactly("Waiting");
        assertThat(after(1, clock, run)).containsExactly("Expired");
        assertThatThrownBy(() -> driver().restore(Journal.draft(longer).compile(), saved, new Journal()))
                .isInstanceOf(RestoreException.class)
                .hasMessageContaining("timer of 10s in 'Waiting'")
                .hasMessageContaining("raise its version");
    }

    @Test
    default void aChartWithTooManyCombinationsForATableKeepsItsTimers() {
        Function<String, String> times = piece ->
                IntStream.range(0, 20).mapToObj(i -> piece.replace("#", "" + i)).collect(joining());
        String yaml =
                "states: {P: {parallel: true, states: {" + times.apply("R#: {states: {A#: , B#: , C#: {final: true}}},")
                        + "}}, End: {entry: x, final: true}}\ntransitions:\n- {from: P, done: true, to: End}\n"
                        + times.apply("- {from: A#, on: a#, to: B#}\n- {from: [A#, B#], after: 10s, to: C#}\n");
        ManualClock clock = new ManualClock();
        Journal journal = new Journal();
        var run = start(yaml, clock, journal);
        after(4, clock, run);
        run.send("a13", null);
        assertThat(after(6, clock, run)).hasSize(20).contains("C0", "B13", "C19");
        assertThat(after(4, clock, run)).containsExactly("End");
        assertThat(journal.take()).containsExactly("x");
    }
}
