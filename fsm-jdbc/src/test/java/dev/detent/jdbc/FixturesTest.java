package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What each release wrote, every later one must open. The files under {@code fixtures} never change; a release that
 * writes differently adds a folder. Each holds the same four orders of its {@code order.yaml}: {@code new} has a timer;
 * {@code charging} a task to retry, a deferred event and a parked message; {@code held} a history; {@code shipped} an
 * idempotency key and a message that was not delivered.
 */
class FixturesTest extends OnReleasedDatabases {
    private static final Path FIXTURES = Path.of("src/test/resources/fixtures");

    private final List<String> delivered = new CopyOnWriteArrayList<>();

    static Stream<String> releases() {
        return Stream.of(FIXTURES.toFile().list());
    }

    private WorkflowStore<String, String, Void> storeOf(Path release) throws IOException {
        var draft = draft(Files.readString(release.resolve("order.yaml")), "charge")
                .task("charge", attempt -> Map.of("receipt", "attempt " + attempt.number()));
        return open(
                builder(draft).withoutWorkers().outbox(message -> delivered.add(message.id() + " " + message.name())));
    }

    private void assertTheOrdersGoOn(WorkflowStore<String, String, Void> store) {
        clock.advance(Duration.ofDays(7));
        store.runDueWork();

        assertThat(state(store, "new")).isEqualTo("Expired");
        assertThat(state(store, "charging")).isEqualTo("Shipped");
        assertThat(store.find("charging").orElseThrow().data())
                .isEqualTo(Map.of("total", new BigDecimal("12.50"), "note", "attempt 2"));
        assertThat(store.fire("held", "release").states()).containsExactly("Paid");
        assertThat(store.find("shipped").orElseThrow().isDone()).isTrue();
    }

    @ParameterizedTest
    @MethodSource("releases")
    void aDatabaseOpens(String release) throws IOException {
        Path folder = FIXTURES.resolve(release);
        if (kind == TestDatabase.Kind.SQLITE) {
            Files.copy(folder.resolve("sqlite.db"), database.file());
        } else {
            database.execute(Files.readString(folder.resolve("postgresql.sql")));
        }
        var store = storeOf(folder);

        assertThat(store.queries().counts())
                .isEqualTo(Map.of("Open", 2L, "New", 1L, "Charging", 1L, "Held", 1L, "Shipped", 1L));
        assertThat(triggers(store, "shipped")).startsWith("(start)", "pay").endsWith("done:charge", "ship");
        assertThat(store.fireOnce("shipped", "key-1", "ship").orThrow().emitted())
                .containsExactly("shipped");
        assertThat(store.retryParked("charging")).isEqualTo(1);
        assertTheOrdersGoOn(store);
        assertThat(delivered).containsExactlyInAnyOrder("shipped shipped", "charging charging", "charging shipped");
    }

    @ParameterizedTest
    @MethodSource("releases")
    void snapshotsRestore(String release) throws IOException {
        Path folder = FIXTURES.resolve(release);
        var store = storeOf(folder);
        for (String id : List.of("new", "charging", "held", "shipped")) {
            store.restore(id, Files.readString(folder.resolve(id + ".json")));
        }

        assertTheOrdersGoOn(store);
    }
}
