package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Sensitive values stay out of what the store says of work that has failed. */
class SensitiveWorkTest extends OnEachDatabase {
    private static final String CARD = "4000-1234-5678";
    private static final String PIN = "pin-90817";
    private static final String WALLET = """
            workflow: wallet
            data: {card: {type: string, default: "", sensitive: true}}
            events: {say: , unlock: {pin: {type: string, sensitive: true}}}
            states: {Locked: {defer: unlock}, Ready: , Open: {final: true}}
            transitions:
              - {from: Locked, on: say, emit: said}
              - {from: Locked, after: 1h, do: act, to: Ready}
              - {from: Ready, on: unlock, to: Open}
            """;

    @RegisterExtension
    final CapturedLog log = new CapturedLog();

    private void deferAndEmit(WorkflowStore<String, String, Void> store) {
        store.startWith("1", Map.of("card", CARD));
        store.fire("1", "unlock", Map.of("pin", PIN));
        store.fire("1", "say");
    }

    private void assertParkedWithoutSecrets(WorkflowStore<String, String, Void> store) {
        assertThat(store.queries().parked(10, null).items())
                .map(ParkedWork::error)
                .singleElement()
                .asString()
                .doesNotContain(CARD, PIN);
        assertThat(log.containing(CARD)).isEmpty();
        assertThat(log.containing(PIN)).isEmpty();
    }

    @Test
    void anOutboxMayQuoteASnapshotThatHasADeferredEvent() {
        var store = open(builder(draft(WALLET)).withoutWorkers().parkAfter(1).outbox(message -> {
            throw new IOException("cannot send " + message.snapshot());
        }));
        deferAndEmit(store);

        store.runDueWork();

        assertParkedWithoutSecrets(store);
    }

    @Test
    void theTextOfAMessageLeavesItsSnapshotOut() {
        var store = open(builder(draft(WALLET)).withoutWorkers().outbox(message -> heard.add("sent " + message)));
        deferAndEmit(store);

        store.runDueWork();

        assertThat(heard)
                .filteredOn(line -> line.startsWith("sent"))
                .singleElement()
                .asString()
                .contains("said")
                .doesNotContain(CARD, PIN);
    }

    @Test
    void theActionOfATimerMayQuoteAValueInAnError() {
        var store = open(builder(draft(WALLET, "act").action("act", call -> {
                    throw new AssertionError("cannot use " + CARD);
                }))
                .withoutWorkers()
                .parkAfter(1));
        deferAndEmit(store);
        clock.advance(Duration.ofHours(1));

        store.runDueWork();

        assertParkedWithoutSecrets(store);
    }
}
