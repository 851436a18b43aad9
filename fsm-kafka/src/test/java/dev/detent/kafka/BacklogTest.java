package dev.detent.kafka;

import static dev.detent.kafka.Shop.PAY;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** More is due than one transaction can take. */
class BacklogTest {
    @AutoClose
    private final Shop shop = new Shop();

    private void startTicking(String every) {
        shop.open(
                shop.draft(yaml -> yaml + "  - {from: Paid, after: " + every + ", catchUp: true, do: check, to: Paid}")
                        .compile());
        shop.send("a", Input.start(), PAY);
        shop.send("a", shop.requests.readValue().succeeded(Map.of("receipt", "r")));
        shop.news();
    }

    @Test
    void manyInstancesOfOneDeadlineAreWokenOverSeveralPolls() {
        shop.open();
        IntStream.range(0, 1_003).forEach(id -> shop.send("o" + id, Input.start()));
        shop.news();

        shop.pass(ofMinutes(30));
        assertThat(shop.news()).hasSize(1_000);
        shop.pass(Duration.ZERO);
        assertThat(shop.news()).hasSize(3);
    }

    @Test
    void aPollOfSlowStepsEndsInTimeAndTheNextGoesOnFromThere() {
        shop.open();
        for (String id : new String[] {"z", "y", "x", "w", "v"}) {
            shop.send(id, Input.start());
            shop.pass(ofSeconds(1));
        }
        shop.news();
        shop.checkTime = ofMillis(50);

        shop.pass(ofMinutes(30));
        assertThat(shop.news()).containsExactly("z applied Closed", "y applied Closed");
        shop.pass(Duration.ZERO);
        assertThat(shop.news()).containsExactly("x applied Closed", "w applied Closed");
        shop.pass(Duration.ZERO);
        assertThat(shop.news()).containsExactly("v applied Closed");
    }

    @Test
    void aLoaderThatUsesUpThePollStillLeavesTimeForOneStep() {
        shop.open(shop.draft(yaml -> yaml).compile(), id -> {
            shop.clock.advance(ofSeconds(1));
            return null;
        });
        shop.send("a", Input.start());
        shop.send("b", Input.start());
        shop.news();

        shop.pass(ofMinutes(30));
        assertThat(shop.news()).containsExactly("a applied Closed");
        shop.pass(Duration.ZERO);
        assertThat(shop.news()).containsExactly("b applied Closed");
    }

    @Test
    void manyStepsOfOneInstanceAreTakenInPartsAndNoInputOvertakesThem() {
        startTicking("1s");

        shop.pass(ofSeconds(20_002));
        assertThat(shop.news()).hasSize(10_000);
        shop.send("a", Input.event("ship"));
        assertThat(shop.news()).hasSize(10_000);
        assertThat(shop.letters.readValue().why()).isEqualTo(DeadLetter.Why.BACKLOG);
        shop.send("a", Input.event("ship"));
        assertThat(shop.news()).containsExactly("a applied Paid", "a applied Paid", "a applied Closed");
    }

    @Test
    void slowStepsOfOneInstanceAreTakenInPartsAndNoInputOvertakesThem() {
        startTicking("1m");
        shop.checkTime = ofSeconds(1);

        shop.pass(ofMinutes(7));
        assertThat(shop.news()).hasSize(1);
        shop.send("a", Input.event("ship"));
        assertThat(shop.news()).hasSize(5);
        assertThat(shop.letters.readValue().why()).isEqualTo(DeadLetter.Why.BACKLOG);
        shop.send("a", Input.event("ship"));
        assertThat(shop.news()).containsExactly("a applied Paid", "a applied Closed");
    }
}
