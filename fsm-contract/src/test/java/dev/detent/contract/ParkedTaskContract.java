package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.detent.PermanentFailureException;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

/** A parked task is announced, and can be run again. */
interface ParkedTaskContract extends Contract {
    String CHARGE = """
            workflow: shop
            states: {Charging: {task: {run: charge, attempts: 2}}, Paid: {final: true}, Expired: {final: true}}
            transitions: [{from: Charging, done: true, to: Paid}, {from: Charging, after: 1d, to: Expired}]
            """;

    private VersionedRun parked() {
        return new VersionedRun(driver())
                .willThrow(new IOException("down"))
                .willThrow(new IOException("still down"))
                .start(CHARGE);
    }

    private static int retryParked(VersionedRun payment) {
        return ((Driver.RetryingRun<String, String>) payment.run()).retryParked();
    }

    @Test
    default void aParkedTaskRunsAgainWithItsKeyAndAllItsAttempts() {
        VersionedRun payment = parked().deploy(1, CHARGE).willThrow(new IOException("once more"));

        assertThat(retryParked(payment)).isEqualTo(1);

        assertThat(payment.states()).containsExactly("Paid");
        assertThat(payment.keys()).hasSize(4).containsOnly(payment.keys().get(0));
        assertThat(payment.snapshot()).doesNotContain("unsettledKeys");
    }

    @Test
    default void aTaskThatFailsAgainIsParkedAgainWithItsNewError() {
        VersionedRun payment = parked().willThrow(new PermanentFailureException("refused"));

        assertThat(retryParked(payment)).isEqualTo(1);

        assertThat(payment.snapshot()).contains("\"status\":\"parked\"", "refused");
        assertThat(retryParked(payment)).isEqualTo(1);
        assertThat(payment.states()).containsExactly("Paid");
    }

    @Test
    default void retryingChangesNothingIfNoTaskIsParked() {
        VersionedRun payment = parked().at("1d");
        String before = payment.snapshot();

        assertThat(retryParked(payment)).isZero();

        assertThat(payment.snapshot()).isEqualTo(before);
        assertThat(payment.keys()).hasSize(2);
    }

    @Test
    default void parkingIsLoggedOnceWithTheIdAndTheError() {
        var log = (ch.qos.logback.classic.Logger) LoggerFactory.getLogger("dev.detent");
        ListAppender<ILoggingEvent> lines = new ListAppender<>();
        lines.start();
        log.addAppender(lines);
        try {
            parked().at("1h");
        } finally {
            log.detachAppender(lines);
        }

        assertThat(lines.list)
                .filteredOn(line -> line.getLevel().equals(Level.ERROR))
                .map(ILoggingEvent::getFormattedMessage)
                .containsExactly("shop the-one: the task 'charge' has failed permanently and no transition takes that,"
                        + " so it is parked: still down");
    }
}
