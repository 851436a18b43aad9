package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.Outcome;
import dev.detent.Workflow;
import dev.detent.contract.ValueCases.Case;
import dev.detent.dsl.Workflows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** Every runtime reads the same payloads, starting data and results of tasks in the same way. */
interface ValueContract extends Contract {
    /** Returns false if the sender of this payload gets an error, so that it never reaches an instance. */
    default boolean canSend(Object payload) {
        return true;
    }

    private static Workflow<String, String, Journal> workflow(Supplier<Object> results) {
        return Workflows.parse("""
                        data: {%1$s, error: {type: string, default: ""}}
                        events:
                          give: {%1$s}
                          ask:
                        states:
                          Idle:
                          Asking: {task: {run: fetch, attempts: 2, result: {%1$s}}}
                        transitions:
                          - {from: Idle, on: give, set: {%2$s}}
                          - {from: Idle, on: ask, set: {error: '""'}, to: Asking}
                          - {from: Asking, done: true, set: {%2$s}, to: Idle}
                          - {from: Asking, failed: true, set: {error: event.error}, to: Idle}
                        """.formatted(ValueCases.FIELDS, ValueCases.COPY_FIELDS), Journal.class)
                .task("fetch", attempt -> results.get())
                .compile();
    }

    /** Returns the data that an accepted case leaves, in which every other field has its default. */
    private static Map<String, Object> with(Map<String, Object> defaults, Case accepted) {
        Map<String, Object> data = new HashMap<>(defaults);
        data.putAll(accepted.read());
        return data;
    }

    @Test
    default void aPayloadIsReadOrRefusedAsTheTableSays() {
        var run = driver().start(workflow(Map::of), new Journal());
        Map<String, Object> defaults = run.data();
        SoftAssertions softly = new SoftAssertions();
        for (Case row : ValueCases.all()) {
            if (!canSend(row.given())) {
                continue;
            }
            Map<String, Object> before = run.data();
            Outcome<String, String> outcome = run.send("give", row.given());

            softly.assertThat(outcome instanceof Outcome.Refused<?, ?> refused ? refused.why() : null)
                    .as("%s", row)
                    .isEqualTo(row.fits() ? null : Outcome.Why.BAD_PAYLOAD);
            softly.assertThat(run.data()).as("%s", row).isEqualTo(row.fits() ? with(defaults, row) : before);
        }
        softly.assertAll();
    }

    @Test
    default void aResultIsReadOrFailsItsTaskAsTheTableSays() {
        AtomicReference<Object> result = new AtomicReference<>();
        var workflow = workflow(result::get);
        var run = driver().start(workflow, new Journal());
        var reference = workflow.start(new Journal());
        Map<String, Object> defaults = run.data();
        SoftAssertions softly = new SoftAssertions();
        for (Case row : ValueCases.all()) {
            result.set(row.given());
            run.send("ask");
            reference.fire("ask");

            softly.assertThat(run.data()).as("%s", row).isEqualTo(reference.data());
            if (row.fits()) {
                softly.assertThat(run.data()).as("%s", row).isEqualTo(with(defaults, row));
            } else {
                softly.assertThat((String) run.data().get("error"))
                        .as("%s", row)
                        .startsWith("the result of 'fetch' does not fit: ");
            }
        }
        softly.assertAll();
    }

    @Test
    default void startingDataIsReadAsTheTableSays() {
        var workflow = workflow(Map::of);
        Map<String, Object> defaults = workflow.start(new Journal()).data();
        SoftAssertions softly = new SoftAssertions();
        for (Case row : ValueCases.forStartingData()) {
            Map<String, Object> data = new HashMap<>();
            ((Map<?, ?>) row.given()).forEach((name, value) -> data.put((String) name, value));
            if (row.fits()) {
                softly.assertThat(driver().start(workflow, data, new Journal()).data())
                        .as("%s", row)
                        .isEqualTo(with(defaults, row));
            } else {
                softly.assertThatThrownBy(() -> driver().start(workflow, data, new Journal()), "%s", row)
                        .isInstanceOf(IllegalArgumentException.class);
            }
        }
        softly.assertAll();
    }

    record Line(String sku, int quantity, ValueCases.Tier tier) {}

    record Basket(List<Line> lines, Set<ValueCases.Tier> tiers, Map<String, Long> stock, Line gift, String note) {}

    @Test
    default void anActionGetsAnEqualRecordWithAllThatIsNestedInIt() {
        List<Basket> seen = new ArrayList<>();
        var workflow = Workflows.parse("states: A\ntransitions: {from: A, on: buy, do: look}", Journal.class)
                .action("look", call -> seen.add(call.payload(Basket.class)))
                .compile();
        Line line = new Line("x", 2, ValueCases.Tier.VERY_FAST);
        Basket basket = new Basket(List.of(line), Set.of(ValueCases.Tier.GOLD), Map.of("x", 7L), line, null);

        driver().start(workflow, new Journal()).send("buy", basket);

        assertThat(seen).containsExactly(basket);
    }

    record Keyed(Map<ValueCases.Tier, Long> byTier, Map<Integer, String> byNumber, List<? extends Line> lines) {}

    @Test
    default void anActionGetsAnEqualRecordWhateverItsMapsHaveForKeys() {
        List<Keyed> seen = new ArrayList<>();
        var workflow = Workflows.parse("states: A\ntransitions: {from: A, on: buy, do: look}", Journal.class)
                .action("look", call -> seen.add(call.payload(Keyed.class)))
                .compile();
        Keyed keyed = new Keyed(
                Map.of(ValueCases.Tier.GOLD, 3L), Map.of(7, "x"), List.of(new Line("x", 2, ValueCases.Tier.Basic)));

        driver().start(workflow, new Journal()).send("buy", keyed);

        assertThat(seen).containsExactly(keyed);
    }

    record Tagged(String name, Set<String> tags, Map<Integer, String> byNumber) {}

    @Test
    default void aRecordThatIsMadeOfAMapHoldsNothingOfAnotherType() {
        List<Tagged> seen = new ArrayList<>();
        var workflow = Workflows.parse("states: A\ntransitions: {from: A, on: tag, do: look}", Journal.class)
                .action("look", call -> seen.add(call.payload(Tagged.class)))
                .compile();
        var run = driver().start(workflow, new Journal());

        run.send("tag", Map.of("name", Grade.A, "tags", Set.of(Grade.AB), "byNumber", Map.of("1", "x")));
        assertThatThrownBy(() -> run.send("tag", Map.of("name", "n", "tags", List.of(5), "byNumber", Map.of())))
                .hasStackTraceContaining("must be a java.lang.String, but is a java.lang.Integer");
        Map<String, String> twice = Map.of("1", "x", "01", "y");
        assertThatThrownBy(() -> run.send("tag", Map.of("name", "n", "tags", List.of(), "byNumber", twice)))
                .hasStackTraceContaining("two keys of a map stand for the same java.lang.Integer");
        assertThat(seen).containsExactly(new Tagged("A", Set.of("AB"), Map.of(1, "x")));
    }

    enum Grade {
        A,
        AB,
        A_B
    }

    record Graded(Grade grade) {}

    @Test
    default void aRecordGetsNoConstantThatOnlyResemblesItsField() {
        List<Grade> seen = new ArrayList<>();
        var workflow = Workflows.parse("states: A\ntransitions: {from: A, on: mark, do: look}", Journal.class)
                .action("look", call -> seen.add(call.payload(Graded.class).grade()))
                .compile();
        var run = driver().start(workflow, new Journal());

        run.send("mark", Map.of("grade", "a"));
        run.send("mark", Map.of("grade", "A_B"));
        for (String grade : List.of("A-", "a b")) {
            assertThatThrownBy(() -> run.send("mark", Map.of("grade", grade)))
                    .hasStackTraceContaining("no single constant of Grade stands for '" + grade + "'");
        }
        assertThat(seen).containsExactly(Grade.A, Grade.A_B);
    }
}
