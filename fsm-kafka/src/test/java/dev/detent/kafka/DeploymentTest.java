package dev.detent.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.dsl.Workflows;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A partition that moves from one version of a workflow to another, while nobody touches its instances. */
class DeploymentTest {
    private static final String PLAIN = """
            workflow: order
            data: {amount: {type: int, default: 0}}
            states: {Case: {states: {Open: , Review: }}, Closed: {final: true}}
            transitions:
              - {from: Open, on: review, to: Review}
              - {from: Review, on: reopen, to: Open}
              - {from: Case, on: close, to: Closed}
            """;

    private final SimpleMeterRegistry meters = new SimpleMeterRegistry();
    private Shop shop;

    @AfterEach
    void close() {
        shop.close();
    }

    private static String timer(String from, String delay) {
        return PLAIN + "  - {from: " + from + ", after: " + delay + ", to: Closed}\n";
    }

    private void deploy(int version, String yaml) {
        Shop next = new Shop();
        next.open(Workflows.parse(yaml + "version: " + version)
                .clock(next.clock)
                .metrics(meters)
                .compile());
        if (shop != null) {
            next.takeOver(shop);
            shop.close();
        }
        shop = next;
    }

    private void startOn(String yaml) {
        deploy(1, yaml);
        shop.send("a", Input.startWith(Map.of("amount", 740)));
        shop.pass(Duration.ZERO);
    }

    private void assertClosesAfter(Duration time) {
        shop.pass(time.minusMillis(1));
        assertThat(shop.news()).isEmpty();
        shop.pass(Duration.ofMillis(1));
        assertThat(shop.news()).containsExactly("a applied Closed");
    }

    @ParameterizedTest
    @CsvSource({"7d, 5, Open, 6", "7d, 5, Case, 7", "40d, 3, Open, 11", "4d, 3, Open, 19", "20d, 1, Case, 2"})
    void aChangedTimerIsDueAtItsStatesEntryPlusItsNewDelay(String before, int day, String from, int days) {
        String reminder = "  - {from: Open, after: 45s, emit: nudge}\n";
        startOn(timer("Open", before) + reminder);
        shop.pass(ofDays(day));

        deploy(2, timer(from, days + "d") + reminder);

        assertClosesAfter(ofDays(days - day));
        assertThat(shop.messages.isEmpty()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"Review, 10", "Case, 7"})
    void aTimerAddedToAWorkflowWithoutTimersRunsFromItsStatesEntry(String from, int hoursLeft) {
        startOn(PLAIN);
        shop.pass(ofHours(3));
        shop.send("a", Input.event("review"));
        shop.pass(ofHours(2));

        deploy(2, timer(from, "12h"));

        assertClosesAfter(ofHours(hoursLeft));
    }

    @ParameterizedTest
    @CsvSource({"'', 12", "'{\"entered\":946684800000}', 7"})
    void aTimerAddedToAValueOfFormat1RunsFromItsKnownEntryOrElseFromTheDeployment(String notes, int hoursLeft) {
        deploy(2, timer("Open", "12h"));
        String snapshot = "{\"format\":1,\"workflow\":\"order\",\"version\":1,\"revision\":0,\"states\":[\"Open\"]}";
        shop.instances().put("a", (snapshot + "\n" + notes).strip().getBytes(UTF_8));
        shop.pass(ofHours(5));

        assertClosesAfter(ofHours(hoursLeft));
    }

    @Test
    void anEventDoesNotBypassATimerThatIsOverdueOnceShortened() {
        startOn(timer("Open", "9h"));
        shop.pass(ofHours(4));
        deploy(2, timer("Open", "25m"));

        shop.send("a", Input.event("review"));

        assertThat(shop.news()).containsExactly("a applied Closed", "a refused Closed");
    }

    @Test
    void aLargePartitionIsScannedInSlicesAndOnlyOnce() {
        deploy(1, PLAIN);
        IntStream.range(0, 1_100).forEach(id -> shop.send("o" + id, Input.start()));
        deploy(2, timer("Open", "1h"));

        for (int scheduled : new int[] {500, 1_000, 1_100}) {
            shop.pass(Duration.ZERO);
            assertThat(shop.deadlines().all()).toIterable().hasSize(scheduled);
        }
        deploy(2, timer("Open", "1h"));
        shop.instances().put("a-corrupt", new byte[] {'?'});
        shop.pass(Duration.ZERO);

        assertThat(stranded(2)).isZero();
    }

    @Test
    void aRefusalChangesNothingAndAFieldSurvivesARenameARemovalAndTheWayBack() {
        startOn(PLAIN);
        String stored = shop.stored("a");

        deploy(2, PLAIN.replace("amount: {", "total: {"));
        shop.send("a", Input.event("reopen"), Input.event("nonsense"));
        assertThat(shop.stored("a")).isEqualTo(stored);
        shop.send("a", Input.event("review"));

        deploy(3, PLAIN.replace("amount: {", "sum: {was: amount, "));
        shop.send("a", Input.event("reopen"));
        assertThat(shop.stored("a")).contains("\"sum\":740");

        deploy(1, PLAIN);
        shop.send("a", Input.event("review"));
        assertThat(shop.stored("a")).contains("\"amount\":740", "\"Review\"");
    }

    @Test
    void theOlderVersionsTimerAppliesAgainAfterARollback() {
        startOn(timer("Case", "10h"));
        deploy(2, timer("Case", "30h"));
        shop.pass(ofHours(1));
        shop.send("a", Input.event("review"));

        deploy(1, timer("Case", "10h"));

        assertClosesAfter(ofHours(9));
    }

    @Test
    void aPartitionThatVisitsTheOlderVersionWithoutAPollIsScannedAgain() {
        deploy(2, timer("Open", "6h"));
        shop.pass(Duration.ZERO);
        deploy(1, PLAIN);
        shop.send("a", Input.start());
        shop.clock.advance(ofHours(2));

        deploy(2, timer("Open", "6h"));

        assertClosesAfter(ofHours(4));
    }

    @Test
    void strandedInstancesAreLoggedAndGaugedByEachProcessThatGetsThem() {
        startOn(PLAIN);
        shop.send("b", Input.start(), Input.event("review"));
        String stored = shop.stored("b");

        for (int process = 0; process < 2; process++) {
            deploy(2, PLAIN.replace("Review", "Audit"));
            try (CapturedLog log = new CapturedLog()) {
                shop.pass(Duration.ZERO);
                assertThat(log.lines())
                        .satisfiesExactly(
                                line -> assertThat(line).contains("'b'", "has no state 'Review'"),
                                line -> assertThat(line).contains("version 2 cannot restore 1 instance"));
            }
            assertThat(stranded(2)).isOne();
        }
        assertThat(shop.stored("b")).isEqualTo(stored);

        deploy(3, PLAIN.replace("Review", "Audit").replace("Audit: ", "Audit: {was: Review}"));
        shop.pass(Duration.ZERO);
        assertThat(List.of(stranded(2), stranded(3))).containsOnly(0.0);
    }

    @Test
    void aTimerThatChangesUnderTheSameVersionIsRefusedAndNothingIsLost() {
        startOn(timer("Open", "8h"));
        deploy(1, timer("Open", "3h"));

        assertThatThrownBy(() -> shop.pass(Duration.ZERO))
                .rootCause()
                .hasMessageContaining("has gained the timer 'after 3h' of 'Open', and has lost the timer 'after 8h'")
                .hasMessageContaining("raise 'version'");

        deploy(2, timer("Open", "3h"));
        assertClosesAfter(ofHours(3));
    }

    @Test
    void aTimerWhoseStepHasFailedForDaysFiresOnceItIsMended() {
        shop = new Shop();
        shop.open();
        shop.send("a", Input.start());
        shop.broken = true;
        IntStream.range(0, 72).forEach(hour -> shop.pass(ofHours(1)));

        shop.broken = false;
        shop.pass(ofSeconds(256));

        assertThat(shop.news()).containsExactly("a started New", "a applied Closed");
    }

    private double stranded(int version) {
        return meters.get("fsm.stranded")
                .tag("version", Integer.toString(version))
                .gauge()
                .value();
    }
}
