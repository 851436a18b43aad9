package dev.detent.kafka;

import static dev.detent.kafka.Shop.PAY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.detent.Outcome;
import dev.detent.SendOptions;
import dev.detent.kafka.DeadLetter.Why;
import dev.detent.kafka.StepOutcome.Kind;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Events with an idempotency key, an actor or an expected revision. */
class IdempotencyTest {
    @AutoClose
    private final Shop shop = new Shop();

    private static Input pay(Object amount, String key) {
        return Input.event("pay", Map.of("amount", amount), SendOptions.none().withKey(key));
    }

    private void start(String... ids) {
        shop.open();
        Stream.of(ids).forEach(id -> shop.send(id, Input.start()));
        shop.news();
    }

    @Test
    void anEventProducedTwiceIsTakenOnceAndItsOutcomeIsRepeatedWithoutMessages() {
        start("a");
        shop.send("a", pay(17, "k"), Input.event("cancel"));
        String stored = shop.stored("a");

        shop.send("a", pay(new BigDecimal("17.0"), "k"));

        List<StepOutcome> outcomes = shop.outcomes.readValuesToList();
        assertThat(outcomes).map(StepOutcome::isRepeat).containsExactly(false, false, true);
        Map<String, Object> first = outcomes.get(0).toMap();
        first.put("repeat", true);
        assertThat(outcomes.get(2).toMap()).isEqualTo(first).containsEntry("idempotencyKey", "k");
        assertThat(shop.checks).isOne();
        assertThat(shop.messages.readValuesToList()).hasSize(1);
        assertThat(shop.requests.readValuesToList()).hasSize(1);
        assertThat(shop.stored("a")).isEqualTo(stored);
    }

    @Test
    void anotherPayloadOrEventUnderAKeyIsADeadLetterThatNamesTheKey() {
        start("a");

        shop.send(
                "a",
                pay(12, "req-7"),
                pay(4_500, "req-7"),
                Input.event("cancel", null, SendOptions.none().withKey("req-7")));

        assertThat(shop.news()).containsExactly("a applied Charging");
        assertThat(shop.letters.readValuesToList()).hasSize(2).allSatisfy(letter -> {
            assertThat(letter.why()).isEqualTo(Why.KEY_IN_USE);
            assertThat(letter.error()).contains("'req-7'");
        });
    }

    @Test
    void aBadPayloadAndAFailedStepDoNotUseAKeyUp() {
        start("a");
        shop.send("a", pay("much", "k"));
        shop.broken = true;
        shop.send("a", pay(3, "k"));
        shop.broken = false;

        shop.send("a", pay(4, "k"));

        assertThat(shop.news()).containsExactly("a refused New", "a applied Charging");
        assertThat(shop.letters.readValuesToList()).map(DeadLetter::why).containsExactly(Why.STEP_FAILED);
    }

    @Test
    void aRefusalIsRepeatedEvenOnceTheEventWouldBeTaken() {
        start("a");
        Input cancel = Input.event("cancel", null, SendOptions.none().withKey("k"));

        shop.send("a", cancel, PAY, cancel);

        assertThat(shop.news()).containsExactly("a refused New", "a applied Charging", "a refused New");
    }

    @Test
    void anEventForAnotherRevisionIsRefusedAndKeepsItsKey() {
        start("a");
        SendOptions options = SendOptions.none().withKey("k").withActor("ann");

        shop.send(
                "a",
                Input.event("ship", null, options.withExpectedRevision(3)),
                Input.event("ship", null, options.withExpectedRevision(0)));

        assertThat(shop.outcomes.readValuesToList())
                .map(StepOutcome::kind, StepOutcome::why, StepOutcome::actor)
                .containsExactly(
                        tuple(Kind.REFUSED, Optional.of(Outcome.Why.STALE_REVISION), Optional.of("ann")),
                        tuple(Kind.DEFERRED, Optional.empty(), Optional.of("ann")));
    }

    @Test
    void keysBelongToOneInstanceAndGoWithItsPurge() {
        start("a", "ab");
        shop.send("a", pay(1, "bk"), Input.event("cancel"));
        shop.send("ab", pay(2, "k"));

        shop.send("a", Input.purge(), Input.start(), pay(5, "bk"));
        shop.send("ab", pay(2, "k"));

        assertThat(shop.outcomes.readKeyValuesToList().stream().filter(read -> read.value.isRepeat()))
                .map(read -> read.key)
                .containsExactly("ab");
        assertThat(shop.stored("a")).contains("\"total\":5");
    }

    @Test
    void aKeyIsForgottenAndDeletedAtTheEndOfItsRetention() {
        shop.settings = builder -> builder.keyRetention(ofMinutes(10));
        start("a");
        IntStream.range(0, 1_200)
                .forEach(n -> shop.send(
                        "a", Input.event("cancel", null, SendOptions.none().withKey("k" + n))));
        Input ship = Input.event("ship", null, SendOptions.none().withKey("ship"));
        shop.pass(ofMinutes(4));
        shop.pass(Duration.ZERO);
        shop.send("a", ship);

        shop.pass(ofMinutes(10).minusMillis(1));
        shop.news();
        shop.send("a", ship);
        shop.clock.advance(Duration.ofMillis(1));
        shop.send("a", ship);
        shop.pass(Duration.ZERO);
        shop.pass(Duration.ZERO);

        assertThat(shop.outcomes.readValuesToList()).map(StepOutcome::isRepeat).containsExactly(true, false);
        assertThat(shop.keys().all()).toIterable().hasSize(1);
    }

    @Test
    void aKeyOutlivesAMoveToAnotherVersion() {
        start("a");
        shop.send("a", pay(8, "k"));
        try (Shop next = new Shop()) {
            next.open(next.draft(yaml -> yaml + "version: 2").compile());
            next.takeOver(shop);

            next.send("a", pay(8, "k"));

            assertThat(next.outcomes.readValue().isRepeat()).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"\"idempotencyKey\":\"\"", "\"idempotencyKey\":7", "\"actor\":[]", "\"expectedRevision\":-1"})
    void optionsThatAreNotValidAreMalformed(String option) {
        start("a");

        shop.inputs.pipeInput("a", ("{\"type\":\"event\",\"event\":\"ship\"," + option + "}").getBytes(UTF_8));

        assertThat(shop.letters.readValue().why()).isEqualTo(Why.MALFORMED);
        assertThat(shop.news()).isEmpty();
    }
}
