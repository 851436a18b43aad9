package dev.detent.dsl;

import static dev.detent.dsl.Yamls.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Diagnostic;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class FieldsInTheBuilderTest {
    record Cart(int items, BigDecimal total) {}

    @Test
    void fieldsAndExpressionsWrittenBothWaysCompileToTheSameTable() {
        var yaml = Workflows.parse("""
                data:
                  n: {type: int, default: 0, min: 0, max: 3}
                  tier: {type: [gold, basic], default: basic}
                  names: {type: list, default: []}
                  open: bool
                context: {total: decimal}
                events: {add: {by: string, price: {type: decimal, default: 0.5}}}
                states: {A: {entry: [{set: {n: 1, open: n > 0}}, {emit: m}, {set: {n: 2}}], exit: {set: {n: 0}}}}
                transitions:
                  - {from: A, on: add, if: event.price < context.total, emit: m, set: {names: [event.by], n: n + 1}}
                """, Cart.class);
        // spotless:off
        var fluent = Workflows.define("workflow", String.class, String.class, Cart.class)
                .data("n", FieldType.integer().min(0).max(3).orElse(0))
                .data("tier", FieldType.oneOf("gold", "basic").orElse("basic"))
                .data("names", FieldType.list().orElse(List.of()))
                .data("open", FieldType.bool())
                .context("total", FieldType.decimal())
                .payload("add", "by", FieldType.string()).payload("add", "price", FieldType.decimal().orElse(0.5))
                .state("A", a -> a.setOnEntry("n", "1").setOnEntry("open", "n > 0").emitOnEntry("m")
                        .setOnEntry("n", "2").setOnExit("n", "0"))
                .from("A").on("add").onlyIf("event.price < context.total")
                        .set("names", "[event.by]").emit("m").set("n", "n + 1").stay();
        // spotless:on

        assertThat(table(fluent.compile())).isEqualTo(table(yaml.compile()));
    }

    @Test
    void aContextFieldNeedsAnAccessorOfItsType() {
        String yaml = "context: {totl: decimal, items: string, size: int}\nstates: {A: {final: true}}";

        List<Diagnostic> found = Workflows.parse(yaml, Cart.class)
                .intAccessor("size", Cart::items)
                .check();

        assertThat(Yamls.summaries(found)).containsExactly("unbound-name 1:11", "type-mismatch 1:26");
        assertThat(found.get(0).help()).isEqualTo("did you mean 'total'?");
    }

    @Test
    void aPayloadNeedsAKnownEvent() {
        var builder = Workflows.define("w", String.class, String.class).payload("ad", "n", FieldType.integer());

        assertThat(builder.from("A").on("add").stay().check())
                .extracting(Diagnostic::code)
                .containsExactly("unknown-event");
    }
}
