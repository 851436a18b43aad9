package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.RetryAfterException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Deadlines come from data and from calendars, move with their data, and repeat. */
interface DeadlineContract extends Contract {
    String BILL = """
            data: {payBy: timestamp, grace: {type: duration, default: 30m}, note: {type: string, default: ""}}
            events: {extend: {until: timestamp}, comment: }
            states: {Unpaid: , Canceled: {final: true}}
            transitions:
              - {from: Unpaid, at: payBy, emit: overdue}
              - {from: Unpaid, at: payBy + grace, emit: canceled, to: Canceled}
              - {from: Unpaid, on: extend, set: {payBy: event.until}}
              - {from: Unpaid, on: comment, set: {note: note + "x", payBy: payBy}}
            """;

    /** The start is Saturday, 1 January 2000, at midnight in London. */
    String OFFICE = """
            calendars:
              office: {zone: Europe/London, days: mon-fri, hours: "09:00-17:00", holidays: [%s]}
            states: {Open: , Closed: {final: true}}
            transitions:
              - {from: Open, on: close, to: Closed}
              - {from: Open, calendar: office, emit: due, %s}
            """;

    String REPEATING = """
            data: {gap: {type: duration, default: 1h}, rounds: {type: int, default: 0}}
            events: {slow: , close: }
            states: {Open: , Closed: {final: true}}
            transitions:
              - {from: Open, on: close, to: Closed}
              - {from: Open, on: slow, set: {gap: gap * 3}}
              - {from: Open, emit: due, %s}
            """;

    private static Instant time(String afterStart) {
        return VersionedRun.START.plus(VersionedRun.duration(afterStart));
    }

    private VersionedRun bill(String payBy) {
        return new VersionedRun(driver()).start(BILL, Map.of("payBy", time(payBy)));
    }

    private VersionedRun started(String yaml) {
        return new VersionedRun(driver()).start(yaml);
    }

    @Test
    default void aDeadlineMovesWithItsDataAndSurvivesARestart() {
        VersionedRun bill = bill("2d");
        bill.at("1d").send("extend", Map.of("until", time("5d"))).deploy(1, BILL);
        bill.assertEmitsAt("5d", "overdue");
        bill.assertEmitsAt("5d30m", "canceled");
    }

    @Test
    default void aDeadlineCanFollowTheFirstOfASortedListAndIsNullWithoutOne() {
        VersionedRun alarms = started("""
                data: {alarms: {type: list, of: {name: string, due: timestamp}, default: []}}
                events: {add: {name: string, due: timestamp}}
                states: {On: }
                transitions:
                  - from: On
                    on: add
                    set: {alarms: "(alarms + [{name: event.name, due: event.due}]).sortBy(a, a.due)"}
                  - from: On
                    at: "size(alarms) > 0 ? alarms[0].due : null"
                    set: {alarms: "alarms - [alarms[0]]"}
                    emit: ring
                """);

        alarms.send("add", Map.of("name", "late", "due", time("2h")))
                .send("add", Map.of("name", "early", "due", time("1h")));

        alarms.assertEmitsAt("1h", "ring");
        alarms.assertEmitsAt("2h", "ring");
        assertThat(alarms.at("9d").heard()).isEmpty();
    }

    @Test
    default void aDeadlineThatIsMovedIntoThePastFiresAtOnce() {
        VersionedRun bill = bill("9d").at("3d");
        assertThat(bill.send("extend", Map.of("until", time("1d"))).heard()).containsExactly("overdue", "canceled");
    }

    @Test
    default void aTimerThatHasFiredIsArmedAgainOnlyIfItsDataChanges() {
        VersionedRun bill = bill("1h");
        bill.assertEmitsAt("1h", "overdue");
        assertThat(bill.send("comment").deploy(1, BILL).at("1h1m").heard()).isEmpty();
        bill.send("extend", Map.of("until", time("4h"))).assertEmitsAt("4h", "overdue");
    }

    @Test
    default void aDeadlineThatOverflowsFailsItsStepAndChangesNothing() {
        VersionedRun bill = bill("1h");
        String before = bill.snapshot();
        assertThatThrownBy(() -> bill.run().send("extend", Map.of("until", "9999-12-31T23:59:00Z")))
                .hasMessageContaining("the timer 'at payBy + grace' of 'Unpaid' has no deadline")
                .hasMessageContaining("outside the years 1 to 9999");
        assertThat(bill.snapshot()).isEqualTo(before);
        assertThat(bill.send("extend", Map.of("until", "9999-12-31T23:00:00Z"))
                        .at("3650d")
                        .heard())
                .isEmpty();
    }

    @Test
    default void aTimerWhoseFieldHasNoValueWaitsForOne() {
        String yaml = """
                data: {wake: {type: timestamp, optional: true}}
                events: {snooze: {until: {type: timestamp, optional: true}}}
                states: Open
                transitions:
                  - {from: Open, on: snooze, set: {wake: event.until}}
                  - {from: Open, at: wake, emit: {woke: {at: now}}, set: {wake: null}}
                """;
        VersionedRun alarm =
                started(yaml).send("snooze", Map.of("until", time("1h"))).send("snooze", Map.of());
        assertThat(alarm.deploy(1, yaml).at("2h").heard()).isEmpty();
        alarm.send("snooze", Map.of("until", time("3h")));
        assertThat(alarm.at("5h").heard()).containsExactly("woke {at=" + time("3h") + "}");
        assertThat(alarm.data()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            every: 1h                 | 6h10m | 1 | 7h
            every: 1h, catchUp: true  | 6h10m | 6 | 7h
            every: gap                | 6h10m | 1 | 7h
            after: gap, to: Open      | 6h10m | 1 | 7h
            every: 1mo                | 100d  | 1 | 121d
            every: 1mo, catchUp: true | 100d  | 3 | 121d
            after: 1mo, to: Open      | 100d  | 1 | 121d
            """)
    default void aTimerThatRepeatsKeepsItsRhythmThroughAnOutage(String timer, String back, int rounds, String next) {
        String yaml = REPEATING.formatted(timer);
        VersionedRun run = started(yaml);
        assertThat(run.at(back).heard()).hasSize(rounds);
        run.deploy(1, yaml).assertEmitsAt(next, "due");
    }

    @Test
    default void monthlyRoundsReturnToTheEndOfTheMonth() {
        VersionedRun run = started(REPEATING.formatted("every: 1mo").replace("set: {gap: gap * 3}", "to: Open"));
        run.at("30d").send("slow").assertEmitsAt("59d", "due");
        run.assertEmitsAt("90d", "due");
    }

    @Test
    default void aNewIntervalCountsFromTheLatestRound() {
        VersionedRun run = started(REPEATING.formatted("every: gap, set: {gap: gap * 2}"));
        run.assertEmitsAt("1h", "due");
        run.assertEmitsAt("3h", "due");
        run.at("4h").send("slow").assertEmitsAt("15h", "due");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            after: 2d                | 5d9h
            after: 10h               | 4d11h
            after: duration("26h")   | 4d11h
            at: now + duration("3d") | 4d9h
            every: 1d                | 4d9h
            """)
    default void aCalendarCountsWorkingTimeOnly(String timer, String due) {
        started(OFFICE.formatted(tuesday(), timer)).assertEmitsAt(due, "due");
    }

    private static LocalDate tuesday() {
        return LocalDate.ofInstant(VersionedRun.START, ZoneOffset.UTC).plusDays(3);
    }

    @Test
    default void aHolidayThatANewVersionAddsMovesTheDeadline() {
        started(OFFICE.formatted("", "after: 1d"))
                .at("12h")
                .deploy(2, OFFICE.formatted(tuesday(), "after: 1d"))
                .assertEmitsAt("4d9h", "due");
    }

    @Test
    default void aTimerChangesItsKindInANewVersion() {
        VersionedRun run = started(REPEATING.formatted("after: 2h"));
        run.assertEmitsAt("2h", "due");
        run.deploy(2, REPEATING.formatted("every: 3h")).assertEmitsAt("5h", "due");
        run.deploy(3, REPEATING.formatted("after: gap * 9")).assertEmitsAt("9h", "due");
        assertThat(run.deploy(4, REPEATING.formatted("after: gap * 10"))
                        .at("1d")
                        .heard())
                .isEmpty();
    }

    @Test
    default void neitherSpacingNorARenamedFieldMovesADeadline() {
        String yaml = REPEATING.formatted("at: now + gap");
        VersionedRun run = started(yaml).at("30m").send("slow");
        run.deploy(1, yaml.replace("now + gap", "now+gap"));
        run.deploy(2, yaml.replace("gap", "pause").replace("default: 1h", "default: 1h, was: gap"));
        run.assertEmitsAt("3h30m", "due");
    }

    @ParameterizedTest
    @CsvSource({"10m", "1h10m"})
    default void aDeadlineFollowsDataThatAVersionWithoutTheTimerHasSet(String goesBack) {
        String older = BILL.replaceAll(".*at: payBy.*\\n", "");
        VersionedRun bill = new VersionedRun(driver()).start(older, Map.of("payBy", time("1h")));
        bill.deploy(2, BILL).at(goesBack).heard();
        bill.deploy(1, older).send("extend", Map.of("until", time("5d"))).deploy(2, BILL);
        bill.assertEmitsAt("5d", "overdue");
        bill.assertEmitsAt("5d30m", "canceled");
    }

    @Test
    default void aTaskCanAskForItsOwnWait() {
        VersionedRun run = new VersionedRun(driver())
                .willThrow(new RetryAfterException("slow down", Duration.ofMinutes(7)))
                .start("""
                        states: {Paying: {task: {run: charge, attempts: 2, backoff: 1s}}, Paid: {final: true}}
                        transitions: {from: Paying, done: true, emit: paid, to: Paid}
                        """);
        run.assertEmitsAt("7m", "paid");
    }
}
