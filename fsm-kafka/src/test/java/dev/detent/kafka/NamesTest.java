package dev.detent.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Outcome;
import dev.detent.dsl.Workflows;
import dev.detent.kafka.DeadLetter.Why;
import java.util.Map;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An allowed value, an event or an id is never taken for another that resembles it. */
class NamesTest {
    @AutoClose
    private final Shop shop = new Shop();

    enum Event {
        PAY_NOW
    }

    enum Tier {
        GOLD
    }

    private void open() {
        shop.open(Workflows.parse("""
                        workflow: order
                        data: {got: {type: string, default: ""}}
                        events: {payNow: {value: {type: ["A+", "€", "15", "1", gold, very fast], default: gold}}}
                        states: A
                        transitions: {from: A, on: payNow, set: {got: event.value}}
                        """, String.class, Event.class, Void.class).compile());
        shop.send("a", Input.start());
        shop.news();
    }

    private StepOutcome send(String value, String more) {
        String json = "{\"type\":\"event\",\"event\":\"payNow\",\"payload\":{\"value\":\"%s\"}%s}";
        shop.inputs.pipeInput("a", json.formatted(value, more).getBytes(UTF_8));
        return shop.outcomes.readValue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"A-", "A", "$", "", "1.5", "-1", "Gold", "gold!", "very-fast"})
    void textThatResemblesAnAllowedValueIsRefused(String value) {
        open();

        assertThat(send(value, "").why()).contains(Outcome.Why.BAD_PAYLOAD);
    }

    @ParameterizedTest
    @CsvSource({"GOLD, gold", "VERY_FAST, very fast"})
    void aConstantsNameInJsonFindsItsAllowedValueUnlessTheInputSaysThatItIsNoConstant(String name, String found) {
        open();

        assertThat(send(name, ",\"enums\":[]").why()).contains(Outcome.Why.BAD_PAYLOAD);
        assertThat(send(name, "").kind()).isEqualTo(StepOutcome.Kind.APPLIED);
        assertThat(shop.stored("a")).contains("\"got\":\"" + found + "\"");
    }

    @Test
    void aProducerListsItsConstantsOnlyIfTheTextWouldMislead() {
        assertThat(Input.startWith(Map.of("tier", Tier.GOLD)))
                .hasToString("{\"type\":\"start\",\"data\":{\"tier\":\"GOLD\"}}");
        assertThat(Input.startWith(Map.of("tier", "GOLD")))
                .hasToString("{\"type\":\"start\",\"data\":{\"tier\":\"GOLD\"},\"enums\":[]}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"!paynow", "paynow", "pay now", "PAY-NOW", "pay_now", "PayNow"})
    void anEventIsKnownByItsNameOrItsConstantsAndByNoOther(String name) {
        open();
        shop.send("a", Input.event(name), Input.event("payNow"), Input.event("PAY_NOW"));

        assertThat(shop.outcomes.readValue().why()).contains(Outcome.Why.UNKNOWN_EVENT);
        assertThat(shop.news()).containsExactly("a applied A", "a applied A");
    }

    @Test
    void keysThatAreNotTextAreMalformed() {
        shop.open();
        var binary = shop.kafka.createInputTopic(
                "inputs", new ByteArraySerializer(), Input.serde().serializer());
        binary.pipeInput(new byte[] {0, 0, 0, (byte) 200}, Input.start());
        binary.pipeInput(new byte[] {0, 0, 0, (byte) 201}, Shop.PAY);

        assertThat(shop.letters.readValuesToList()).map(DeadLetter::why).containsExactly(Why.MALFORMED, Why.MALFORMED);
        assertThat(shop.instances().all()).isExhausted();
    }

    @Test
    void aKeyWithHalfOfASurrogatePairDoesNotReachTheInstanceThatItWouldBeWrittenAs() {
        shop.upstream = inputs -> inputs.selectKey((id, input) -> id.equals("half") ? "a\uD800" : id);
        shop.open();
        shop.send("a?", Input.start());
        shop.send("half", Shop.PAY);

        assertThat(shop.letters.readValue().why()).isEqualTo(Why.MALFORMED);
        assertThat(shop.news()).containsExactly("a? started New");
    }

    @Test
    void anInstanceThatIsStoredUnderTheReplacementCharacterStaysWithinReach() {
        shop.open();
        shop.send("a", Input.start());
        shop.instances().put("b\uFFFD", shop.instances().get("a"));
        shop.send("b\uFFFD", Shop.PAY);

        assertThat(shop.news()).endsWith("b\uFFFD applied Charging");
    }
}
