package dev.detent.bench.soak.books;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MockOutboxTest {
    @ParameterizedTest
    @CsvSource({"NOTHING, OK, 1", "REPLY, LOST, 1", "REQUEST, LOST, 0"})
    void aMessageArrivesUnlessItsRequestIsLost(Loss loss, Services.Reply reply, int arrivals) {
        Ledger ledger = new Ledger();

        assertThat(new MockOutbox(ledger, () -> loss).deliver(new Delivery("order", 0, 0, "opened")))
                .isEqualTo(reply);
        assertThat(ledger.deliveries()).hasSize(arrivals);
    }
}
