package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Diagnostic;
import dev.detent.testing.ManualClock;
import dev.detent.testing.TestPaths;
import dev.detent.testing.WorkflowDiff;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Proofs, diffs, paths and minimization of workflows with deadlines, lists and reasons. */
class AnalysisOfTimesAndMoneyTest {
    private static final String ORDER = TimesAndMoneyTest.ORDER;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            after: 1h                   | after: 2h                   |
            after: 27d                  | after: 1mo                  |
            after: 1d, calendar: office | after: 2d, calendar: office |
            after: 2d, calendar: office | after: 2d1h                 | rule-violated
            after: 1h                   | after: wait                 | rule-violated
            after: wait                 | after: 2h                   | rule-violated
            at: due                     | after: 2h                   | rule-violated
            after: 1h                   | every: wait                 | rule-violated
            """)
    void theProverOrdersOnlyTimersWhoseOrderIsCertain(String first, String second, String verdict) {
        String yaml = """
                calendars: {office: {zone: UTC, days: mon-fri}}
                data: {wait: duration, due: timestamp}
                states: {Open: , Closed: {final: true}}
                transitions:
                  - {from: Open, %s, raise: warn}
                  - {from: Open, on: warn}
                  - {from: Open, %s, to: Closed}
                rules: {warned: {never: "^[^warn]* @Closed"}}
                """.formatted(first, second);

        assertThat(Workflows.parse(yaml).check())
                .extracting(Diagnostic::code)
                .containsExactlyElementsOf(Stream.ofNullable(verdict).toList());
    }

    @Test
    void theProverDoesNotOrderDaysThatAChangeOfTheClocksCanEndTogether() {
        String yaml = """
                calendars: {night: {zone: Europe/London, hours: "01:00-02:00"}}
                states: {Open: , Closed: {final: true}}
                transitions:
                  - {from: Open, after: 2d, calendar: night, to: Closed}
                  - {from: Open, after: 1d, calendar: night, raise: warn, emit: warned}
                  - {from: Open, on: warn}
                """;
        ManualClock clock = new ManualClock(Instant.parse("2026-03-28T01:00:00Z"));
        var instance = Workflows.parse(yaml).clock(clock).compile().start(null);
        clock.advance(Duration.ofDays(3));

        assertThat(instance.advance()).flatExtracting(step -> step.emitted()).isEmpty();
        assertThat(instance.states()).containsExactly("Closed");
        assertThat(Workflows.parse(yaml + "rules: {warned: {never: '^[^warn]* @Closed'}}")
                        .check())
                .extracting(Diagnostic::code)
                .containsExactly("rule-unproven");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            2026-12-25 => 2026-12-28 => calendar 'office'
            every: 1d => every: 2d => emits 'reminder'
            at: payBy + grace => at: payBy => Canceled
            {total: total} => {total: total + 1} => emits 'paid {total:
            * 1.19 => * 1.2 => emits 'paid {total:
            is not an approver => may not approve => refuses it because
            scale: 2 => scale: 3 => total
            """)
    void aDiffFindsTheChange(String old, String next, String summary) {
        WorkflowDiff diff = WorkflowDiff.between(Yamls.compile(ORDER), Yamls.compile(ORDER.replace(old, next)));

        assertThat(diff.isEquivalent()).isFalse();
        assertThat(diff.toString()).contains(summary);
    }

    @Test
    void aDiffTellsThePayloadOfARaisedEventFromThatOfAMessage() {
        String yaml = """
                data: {x: int}
                events: {go: , ring: {x: {type: int, default: 0}}}
                states: {A: %s, B: , C: {final: true}}
                transitions:
                  - {from: A, on: go, %s, to: B}
                  - {from: B, on: ring, if: event.x > 0, to: C}
                """;

        WorkflowDiff diff = WorkflowDiff.between(
                Yamls.compile(yaml.formatted("{exit: {emit: m}}", "raise: {ring: {x: x}}")),
                Yamls.compile(yaml.formatted("", "raise: ring, emit: {m: {x: x}}")));

        assertThat(diff.isEquivalent()).isFalse();
    }

    @Test
    void renamingAFieldOrTheVariableOfAMacroChangesNothing() {
        String renamed = ORDER.replace("payBy", "due")
                .replace("due: timestamp", "due: {type: timestamp, was: payBy}")
                .replace("(l, l.price * l.", "(x, x.price * x.");

        assertThat(WorkflowDiff.between(Yamls.compile(ORDER), Yamls.compile("version: 2\n" + renamed))
                        .isEquivalent())
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 | payBy: timestamp                   | payBy+grace
            2 | due: {type: timestamp, was: payBy} | due + grace
            """)
    void neitherSpacingNorARenamedFieldLosesATimer(int version, String field, String deadline) {
        String yaml = """
                version: %d
                data: {%s, grace: duration}
                states: {Unpaid: , Canceled: {final: true}}
                transitions: {from: Unpaid, at: %s, to: Canceled}
                """;

        WorkflowDiff diff = WorkflowDiff.between(
                Yamls.compile(yaml.formatted(1, "payBy: timestamp", "payBy + grace")),
                Yamls.compile(yaml.formatted(version, field, deadline)));

        assertThat(diff.isEquivalent()).isTrue();
        assertThat(diff.toString()).doesNotContain("will not continue", "raise 'version'");
    }

    @Test
    void aStoredDeadlineOutlastsAChangeOfJavasHolidaysEvenIfTheInstanceRetainsAField() {
        String yaml = """
                calendars: {office: {zone: UTC}}
                states: {Open: , Closed: {final: true}}
                transitions: {from: Open, after: 1d, calendar: office, to: Closed}
                """;
        ManualClock clock = new ManualClock(Instant.parse("2026-03-02T12:00:00Z"));
        Set<LocalDate> holidays = new HashSet<>();
        var first = Workflows.parse(yaml + "data: {gone: {type: int, default: 0}}")
                .clock(clock)
                .compile();
        var second = Workflows.parse(yaml + "version: 2")
                .clock(clock)
                .holidays("office", holidays::contains)
                .compile();
        String upgraded = second.restore(first.start(null).snapshot(), null).snapshot();

        holidays.add(LocalDate.of(2026, 3, 3));

        assertThat(second.restore(upgraded, null).nextDeadline()).contains(Instant.parse("2026-03-03T12:00:00Z"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            at: 2h                      | write 'after' for a delay
            after: 2026-03-01T00:00:00Z | write 'at' for a point in time
            every: 2026-03-01           | write 'at' for a point in time
            at: 2026-02-30T00:00:00Z    | 2026-03-01T09:30:00Z
            at: "09:00"                 | 2026-03-01T09:30:00Z
            at: 2026-03-01 09:00        | offset
            """)
    void aWrittenTimeThatDoesNotFitItsTimerIsNotReadAsAnExpression(String timer, String advice) {
        Diagnostic found = Yamls.only("states: {A: , B: {final: true}}\ntransitions: {from: A, " + timer + ", to: B}");

        assertThat(found.code()).isEqualTo("type-mismatch");
        assertThat(found.toString()).contains(advice);
    }

    @Test
    void pathsTakeEveryTransition() {
        String guarded = ORDER.replace(
                "on: pay\n", "on: pay\n    if: lines.exists(l, l.quantity > 9 && l.price > 0) && now < payBy\n");

        assertThat(TestPaths.of(Yamls.compile(guarded)).missed()).isEmpty();
    }

    @Test
    void statesAreMergedOnlyIfTheirDeadlinesReasonsAndPayloadsAgree() {
        String yaml = """
                data: {t: timestamp, n: int}
                states: {S: , A: , B: , End: {final: true}}
                transitions:
                  - {from: S, on: a, to: A}
                  - {from: S, on: b, to: B}
                  - {from: A, at: t, emit: {m: {n: n}}, to: End}
                  - {from: A, on: e, require: [{if: n > 0, reason: "${n}"}, n < 9], to: End}
                """;
        String twin = String.join("\n", yaml.lines().skip(5).toList()).replace("from: A", "from: B");

        assertThat(Yamls.compile(yaml + twin).minimization().redundant()).containsExactly(List.of("A", "B"));
        assertThat(List.of(
                        twin.replace("at: t", "at: now"), twin.replace("n: n", "n: -n"), twin.replace("${n}", "${t}")))
                .allSatisfy(other -> assertThat(
                                Yamls.compile(yaml + other).minimization().redundant())
                        .isEmpty());
    }
}
