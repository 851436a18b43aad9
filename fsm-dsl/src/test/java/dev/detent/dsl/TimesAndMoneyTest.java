package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.Diagnostic;
import dev.detent.Workflow;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.yaml.DefinitionWriter;
import dev.detent.model.FieldModel;
import dev.detent.model.WorkflowModel;
import dev.detent.testing.ManualClock;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Timestamps, calendars, money, lists and reasons: how they are declared, checked and run. */
class TimesAndMoneyTest {
    static final String ORDER = """
            workflow: order
            calendars:
              office:
                zone: Europe/London
                days: [mon, tue, wed, thu, fri]
                hours: "09:00-17:00"
                holidays: [2026-12-25]
            data:
              total: {type: decimal, scale: 2, default: 0}
              payBy: timestamp
              grace: {type: duration, default: 30m}
              paidAt: {type: timestamp, optional: true}
              requester: string
              approvers: {type: list, default: []}
              lines: {type: list, of: {sku: string, quantity: int, price: decimal}, default: []}
            events: {pay: , extend: {until: timestamp}, approve: {by: string}}
            states: {Unpaid: , Review: , Escalated: {final: true}, Approved: {final: true}, Canceled: {final: true}}
            transitions:
              - {from: Unpaid, at: payBy + grace, to: Canceled}
              - {from: Unpaid, on: extend, set: {payBy: event.until}}
              - {from: Unpaid, every: 1d, emit: reminder}
              - from: Unpaid
                on: pay
                set: {paidAt: now, total: "round(sum(lines.map(l, l.price * l.quantity)) * 1.19, 2)"}
                emit: {paid: {total: total}}
                to: Review
              - {from: Review, after: 2d, calendar: office, to: Escalated}
              - from: Review
                on: approve
                require:
                  - {if: event.by != requester, reason: not your own request}
                  - {if: event.by in approvers, reason: "${event.by} is not an approver"}
                to: Approved
            """;

    private static final Map<String, Object> DATA =
            Map.of("payBy", "2030-01-01T00:00:00Z", "requester", "ann", "approvers", List.of("ann", "bob"));

    private final ManualClock clock = new ManualClock(Instant.parse("2026-12-24T10:00:00Z"));

    private static WorkflowBuilder<String, String, Void> inJava() {
        FieldType line = FieldType.record("sku", FieldType.string())
                .and("quantity", FieldType.integer())
                .and("price", FieldType.decimal());
        return Workflows.define("order", String.class, String.class)
                .calendar(
                        "office",
                        ZoneId.of("Europe/London"),
                        office -> office.days(EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.FRIDAY)
                                        .toArray(DayOfWeek[]::new))
                                .hours("09:00-17:00")
                                .holidays(LocalDate.of(2026, 12, 25)))
                .data("total", FieldType.decimal().scale(2).orElse(0))
                .data("payBy", FieldType.timestamp())
                .data("grace", FieldType.duration().orElse(Duration.ofMinutes(30)))
                .data("paidAt", FieldType.timestamp().optional())
                .data("requester", FieldType.string())
                .data("approvers", FieldType.list().orElse(List.of()))
                .data("lines", FieldType.listOf(line).orElse(List.of()))
                .events("pay", "extend", "approve")
                .payload("extend", "until", FieldType.timestamp())
                .payload("approve", "by", FieldType.string())
                .states("Unpaid", "Review", "Escalated", "Approved", "Canceled")
                .finals("Escalated", "Approved", "Canceled")
                .from("Unpaid")
                .at("payBy + grace")
                .to("Canceled")
                .from("Unpaid")
                .on("extend")
                .set("payBy", "event.until")
                .stay()
                .from("Unpaid")
                .every(Duration.ofDays(1))
                .emit("reminder")
                .stay()
                .from("Unpaid")
                .on("pay")
                .set("paidAt", "now")
                .set("total", "round(sum(lines.map(l, l.price * l.quantity)) * 1.19, 2)")
                .emit("paid")
                .with("total", "total")
                .to("Review")
                .from("Review")
                .after(Duration.ofDays(2))
                .calendar("office")
                .to("Escalated")
                .from("Review")
                .on("approve")
                .require("event.by != requester", "not your own request")
                .require("event.by in approvers", "${event.by} is not an approver")
                .to("Approved");
    }

    private static String writtenOut(Workflow<?, ?, ?> workflow) {
        return DefinitionWriter.write(
                ((CompiledWorkflow<?, ?, ?>) workflow).compilation().definition());
    }

    @Test
    void bothLanguagesAndTheWrittenFormGiveOneTable() {
        var fromYaml = Yamls.compile(ORDER);
        var fromJava = inJava().compile();

        assertThat(Yamls.findings(ORDER)).isEmpty();
        assertThat(Yamls.table(fromJava)).isEqualTo(Yamls.table(fromYaml));
        assertThat(Yamls.table(Yamls.compile(writtenOut(fromJava)))).isEqualTo(Yamls.table(fromYaml));
    }

    @Test
    void theModelShowsTheNewKeys() {
        WorkflowModel model = Workflows.parse(ORDER).model();

        assertThat(model.calendars().get(0).hours()).containsExactly("09:00-17:00");
        assertThat(model.data().get(0).scale()).contains(2);
        assertThat(model.data().get(6).parts().get(0).parts())
                .extracting(FieldModel::name)
                .containsExactly("sku", "quantity", "price");
        assertThat(model.transitions().get(0).timing()).contains("payBy + grace");
        assertThat(model.transitions().get(4).calendar()).contains("office");
        assertThat(model.transitions().get(4).delay()).isEmpty();
        assertThat(model.transitions().get(5).requirements()).hasSize(2);
    }

    @Test
    void javaCanSupplyHolidays() {
        var order = Workflows.parse(ORDER)
                .holidays("office", day -> day.getDayOfMonth() == 28)
                .clock(clock)
                .compile()
                .startWith(DATA, null);
        order.fire("pay");

        assertThat(order.nextDeadline()).contains(Instant.parse("2026-12-30T10:00:00Z"));
        assertThat(Workflows.parse(ORDER).holidays("ofice", day -> false).check())
                .extracting(Diagnostic::code)
                .containsExactly("unknown-calendar");
    }

    @Test
    void optionsAnswerForAPerson() {
        var order = Workflows.parse(ORDER.replace("approve: {by: string}", "approve: {by: string, note: string}"))
                .clock(clock)
                .compile()
                .startWith(DATA, null);
        order.fire("pay");

        assertThat(Stream.of(
                                null,
                                Map.of("by", "ann"),
                                Map.of("by", "eve"),
                                Map.of("by", "bob"),
                                Map.of("by", "bob", "note", ""),
                                Map.of("by", 1))
                        .map(payload -> order.options(payload).get(0).toString()))
                .containsExactly(
                        "approve: needs-payload",
                        "approve: no (not your own request)",
                        "approve: no (eve is not an approver)",
                        "approve: needs-payload",
                        "approve: yes",
                        "approve: no ('by' must be a string, but is the number 1)");
    }

    @Test
    void aSyncInstanceFiresADeadlineInThePastBeforeItReturns() {
        var order = Workflows.parse(ORDER).clock(clock).compile().startWith(DATA, null);

        order.fire("extend", Map.of("until", OffsetDateTime.parse("2020-01-01T00:00+01:00")));

        assertThat(order.state()).isEqualTo("Canceled");
    }

    @Test
    void timersThatAreCertainToKeepFiringAreAnError() {
        String yaml = "{data: {t: timestamp}, states: [A, B], transitions: [{from: A, at: t, to: B}, {from: B, at:"
                + " t, to: A%s}]}";

        assertThat(Yamls.only(yaml.formatted("")).message()).endsWith("would fire for ever: A --at t--> B --at t--> A");
        assertThat(Yamls.findings(yaml.formatted(", set: {t: 't + duration(\"1d\")'}")))
                .isEmpty();
    }

    @Test
    void timersThatKeepFiringAtOneInstantFailTheStep() {
        String yaml = "{data: {wait: duration, n: int}, states: A, transitions: {from: A, after: wait, %s to: A}}";
        Map<String, Object> data = Map.of("wait", "0s", "n", 0);

        var unchanged = Yamls.compile(yaml.formatted("")).startWith(data, null);
        var counting = Yamls.compile(yaml.formatted("set: {n: n + 1},")).startWith(data, null);

        assertThat(unchanged.revision()).isEqualTo(1);
        assertThat(counting.data()).containsEntry("n", 1_000L);
        assertThatThrownBy(unchanged::advance)
                .hasMessageContaining("the timer 'after wait' keeps firing at one instant");
    }

    @Test
    void anActionRaisesAnEventWithAPayloadAndAMessageBecomesARecord() {
        record Sent(Instant at, Optional<String> note) {}
        var instance = Workflows.parse("""
                        events: {go: , next: {at: timestamp, note: {type: string, optional: true}}}
                        states: A
                        transitions:
                          - {from: A, on: go, do: x}
                          - {from: A, on: next, emit: {sent: {at: event.at, note: event.note}}}
                        """)
                .action("x", call -> call.raise("next", new Sent(Instant.EPOCH, Optional.empty())))
                .compile()
                .start();

        assertThat(instance.fire("go").orThrow().messages().get(0).payload(Sent.class))
                .isEqualTo(new Sent(Instant.EPOCH, Optional.empty()));
    }

    @Test
    void aMessageThatCannotBeBuiltFailsTheStepBeforeAnyAction() {
        List<String> ran = new ArrayList<>();
        var instance =
                Workflows.parse("""
                        data: {l: {type: list, default: []}}
                        states: A
                        transitions: {from: A, on: go, do: x, emit: {m: {a: "l[0]"}}}
                        """).action("x", call -> ran.add("x")).compile().start();

        assertThatThrownBy(() -> instance.fire("go")).hasMessageContaining("out of range");
        assertThat(ran).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            Europe/London => Europe/Lundon => type-mismatch => did you mean 'Europe/London'
            zone: Europe/London => `` => syntax => has no 'zone'
            [mon, tue, wed, thu, fri] => [] => type-mismatch => has no working time
            [mon, tue, wed, thu, fri] => [mo] => type-mismatch => not a day of the week
            09:00-17:00 => 17:00-09:00 => type-mismatch => have no working time
            09:00-17:00 => 9-5 => type-mismatch => not a range of hours
            2026-12-25 => 25.12.2026 => type-mismatch => a holiday must be a date
            calendar: office => calendar: ofice => unknown-calendar => did you mean 'office'
            after: 2d => after: 1.5d => type-mismatch => only whole days
            every: 1d => every: duration("0s") => type-mismatch => must be a positive duration
            after: 2d => after: 2 days => type-mismatch => must be a positive duration
            on: extend, => on: extend, calendar: office, => syntax => only a timer
            at: payBy + grace => at: grace => type-mismatch => 'at' must be a timestamp
            at: payBy + grace => at: 2026-03-01T09:00:00 => type-mismatch => has no offset
            at: payBy + grace => at: event.until => unsupported => cannot read the context or an event
            default: 30m => default: 1mo => type-mismatch => has no fixed length
            payBy: timestamp => payBy: {type: timestamp, default: 2026-03-01} => type-mismatch => has no time of day
            optional: true => optional: true, default: 2026-03-01T00:00Z => type-mismatch => cannot be optional
            scale: 2, default: 0 => scale: 2, default: 0.125 => type-mismatch => at most 2 digits after the point
            requester: string => requester: {type: string, scale: 1} => type-mismatch => is not a decimal
            lines.map(l, => lines.sortBy(l, l.price > 0).map(l, => type-mismatch => must have an order
            every: 1d => `every: "true ? null : null"` => type-mismatch => must be a positive duration
            l.price * => l.prize * => unknown-field => did you mean 'price'
            paidAt: now => payBy: null => type-mismatch => null can only be
            paidAt: now => `lines: "lines + [{sku: 'a'}]"` => type-mismatch => '+' cannot take
            paidAt: now => `lines: "lines + [{price: 1}]"` => type-mismatch => give the records the same fields
            paidAt: now => paidAt: now + 1h30m => syntax => write it as duration("1h30m")
            paidAt: now => paidAt: 2026-03-01T09:00:00Z => syntax => write it as timestamp("2026-03-01T09:00:00Z")
            {total: total} => {total: 2026-12-25} => type-mismatch => '2026-12-25' is a subtraction
            {total: total} => {total: "2026-12-25"} => type-mismatch => '2026-12-25' is a subtraction
            event.by != requester => has(payBy) => type-mismatch => always has a value
            ${event.by} => ${event.bye} => unknown-field => did you mean 'event.by'
            ${event.by} => ${event.by => syntax => never closed
            emit: reminder => raise: extend => type-mismatch => needs a payload with 'until'
            emit: reminder => raise: {extend: {until: grace}} => type-mismatch => 'until' must be a timestamp
            """)
    void aMistakeIsOneErrorThatNamesItsCause(String right, String wrong, String code, String text) {
        assertThat(ORDER).contains(right);
        assertThat(Workflows.parse(ORDER.replace(right, wrong)).check())
                .singleElement()
                .satisfies(found ->
                        assertThat(found.toString()).startsWith("error[" + code).contains(text));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-03-01T09:00:00Z",
                "'2026-03-01T09:00:00Z'",
                "2026-03-01 10:00:00 +01:00",
                "\"2026-03-01 10:00+01\""
            })
    void aTimestampMeansTheSameWithOrWithoutQuotes(String written) {
        var instance = Workflows.parse(
                        "data: {t: {type: timestamp, default: %s}}\nstates: A\ntransitions: {from: A, at: %s}"
                                .formatted(written, written))
                .clock(new ManualClock(Instant.EPOCH))
                .compile()
                .start();

        assertThat(instance.data()).containsEntry("t", Instant.parse("2026-03-01T09:00:00Z"));
        assertThat(instance.nextDeadline()).contains(Instant.parse("2026-03-01T09:00:00Z"));
    }

    @Test
    void aFieldCalledNowKeepsItsMeaningAndABackslashKeepsAPlaceholder() {
        var instance = Yamls.compile("""
                        data: {now: {type: int, default: 3}}
                        states: A
                        transitions: {from: A, on: e, if: now > 5, reason: '$${now} \\${x}'}
                        """).start();

        assertThat(instance.options().get(0).reason()).contains("$3 ${x}");
    }
}
