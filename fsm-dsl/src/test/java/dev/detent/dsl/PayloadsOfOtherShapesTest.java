package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Payloads that are meant for another event, or that wrap their values in an {@link Optional}. */
class PayloadsOfOtherShapesTest {
    @Test
    void optionsAnswerAlthoughAJavaGuardWantsAnotherKindOfPayload() {
        record Refund(long cents) {}
        var instance = Workflows.parse("""
                events: {approve: {by: string}, refund: }
                states: A
                transitions:
                  - {from: A, on: approve, if: event.by == 'ann'}
                  - {from: A, on: refund, if: small()}
                """)
                .guard("small", call -> call.payload(Refund.class).cents() < 100)
                .compile()
                .start();

        assertThat(instance.options(Map.of("by", "ann"))).hasToString("[approve: yes, refund: needs-payload]");
        assertThat(instance.options(new Refund(5))).hasToString("[approve: needs-payload, refund: yes]");
        assertThat(instance.options(Map.of("by", Optional.empty())))
                .hasToString("[approve: needs-payload, refund: needs-payload]");
    }

    @Test
    void aDeferredEventDoesNotLoseTheFieldsOfRecordsInAnOptionalList() {
        var instance = Yamls.compile("""
                events: {add: {lines: {type: list, of: {sku: string}, optional: true}}, open: }
                states: {A: {defer: add}, B: }
                transitions: [{from: A, on: open, to: B}, {from: B, on: add}]
                """).start();

        assertThat(instance.fire("add", Map.of("lines", Optional.of(List.of(Map.of("sku", "a", "note", "b"))))))
                .isInstanceOfSatisfying(
                        Outcome.Refused.class,
                        refused -> assertThat(refused.reason()).endsWith("would lose 'lines.note'"));
    }
}
