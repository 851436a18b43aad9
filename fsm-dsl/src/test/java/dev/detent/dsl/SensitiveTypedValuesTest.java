package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.internal.table.Operation;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sensitive values stay masked when they are computed with, wrapped, asked about or put in a message. */
class SensitiveTypedValuesTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            names[pin + 1] => the index *** is out of range for a list of 0 items
            pins.map(p, names[p + 1]) => the index *** is out of range for a list of 0 items
            round(1.5, pin + 1) => cannot keep ***
            duration('9000d') * (pin * 1000000000000) => duration overflow: over 10,000 years
            names[size(names) + 7] => the index 7 is out of range for a list of 0 items
            """)
    void aFailureDoesNotQuoteWhatWasComputedFromASensitiveField(String expression, String ending) {
        var instance = Yamls.compile("""
                data:
                  pin: {type: int, default: 4710, sensitive: true}
                  pins: {type: list, of: int, default: [4710], sensitive: true}
                  names: {type: list, default: []}
                states: A
                transitions: {from: A, on: go, emit: {m: {v: "%s"}}}
                """.formatted(expression)).start();

        assertThatThrownBy(() -> instance.fire("go")).hasMessageEndingWith(ending);
    }

    @Test
    void optionsMaskThePayloadThatAGuardQuotes() {
        var instance = Workflows.parse("""
                events: {pay: {card: {type: string, sensitive: true}}}
                states: A
                transitions: {from: A, on: pay, if: valid()}
                """)
                .guard("valid", call -> {
                    throw new IllegalStateException("bad " + call.payload());
                })
                .compile()
                .start();

        assertThatThrownBy(() -> instance.options(Map.of("card", "41114111"))).hasMessageEndingWith("bad {card=***}");
    }

    @Test
    void optionalValuesAndTheFieldsOfRecordsInTheContextAreMasked() {
        record Card(String number) {}
        record Wallet(Optional<String> pin, List<Card> cards) {}
        var instance = Workflows.parse("""
                context:
                  pin: {type: string, optional: true, sensitive: true}
                  cards: {type: list, of: {number: {type: string, sensitive: true}}}
                states: A
                transitions: {from: A, on: go, do: charge}
                """, String.class, String.class, Wallet.class)
                .action("charge", call -> {
                    throw new IllegalStateException("41114111 does not go with 9876");
                })
                .compile()
                .start(new Wallet(Optional.of("9876"), List.of(new Card("41114111"))));

        assertThatThrownBy(() -> instance.fire("go")).hasMessageEndingWith("*** does not go with ***");
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void aMessageMasksTheErrorOfATaskIfTheTaskCanSeeASensitiveField(boolean sensitive) {
        var workflow = Workflows.parse("""
                data: {card: {type: string, sensitive: %s}}
                states: {A: {task: {run: charge}}, B: {final: true}}
                transitions:
                  - {from: A, done: true, to: B}
                  - {from: A, failed: true, emit: {declined: {why: event.error}}, to: B}
                """.formatted(sensitive))
                .task("charge", attempt -> null)
                .compile();

        assertThat(Yamls.table(workflow).rows().stream()
                        .flatMap(row -> row.edges().stream())
                        .flatMap(edge -> edge.label().operations().stream())
                        .map(Operation::payload)
                        .flatMap(List::stream)
                        .map(entry -> entry.target().field().sensitive()))
                .containsExactly(sensitive);
    }

    @Test
    void aMessageThatDoesNotFitARecordDoesNotQuoteItsValues() {
        record Paid(Instant card) {}
        var message = Yamls.compile("""
                data: {card: {type: string, default: "41114111", sensitive: true}}
                states: A
                transitions: {from: A, on: go, emit: {paid: {card: card}}}
                """).start().fire("go").orThrow().messages().get(0);

        assertThatThrownBy(() -> message.payload(Paid.class))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageEndingWith("'card' does not fit the type java.time.Instant")
                .hasNoCause();
    }
}
