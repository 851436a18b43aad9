package dev.detent.jdbc;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.Instance;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QueriesTest extends OnEachDatabase {
    private static final String REGIONS = """
            states:
              Idle:
              Busy: {parallel: true, states: {Left: {states: [L1, L2]}, Right: {states: [R1, R2]}}}
            transitions:
              - {from: Idle, on: a, to: Busy}
              - {from: L1, on: a, to: L2}
              - {from: L2, on: a, to: Idle}
              - {from: R1, on: b, to: R2}
              - {from: R2, on: b, to: R1}
              - {from: Busy, on: c, to: Busy}
            """;

    @Test
    void queriesAgreeWithTwinsInMemory() {
        Random random = new Random(7);
        var workflow = draft(REGIONS).compile();
        var store = store(REGIONS);
        Map<String, Instance<String, String, Void>> twins = new HashMap<>();
        Map<String, Map<String, Instant>> since = new HashMap<>();
        workflow.states().forEach(state -> since.put(state, new HashMap<>()));
        for (int step = 0; step < 200; step++) {
            clock.advance(Duration.ofHours(random.nextInt(2)));
            String id = "i" + random.nextInt(25);
            String event = workflow.events().get(random.nextInt(3));
            if (twins.putIfAbsent(id, workflow.start()) == null) {
                store.start(id);
            } else {
                assertThat(store.fire(id, event).states())
                        .isEqualTo(twins.get(id).fire(event).states());
            }
            since.forEach((state, times) -> times.compute(
                    id, (same, time) -> twins.get(id).isIn(state) ? requireNonNullElse(time, clock.instant()) : null));
        }

        Instant dayAgo = clock.instant().minus(Duration.ofDays(1));
        since.forEach((state, times) -> {
            List<String> ids = times.keySet().stream()
                    .sorted()
                    .sorted(Comparator.comparing(times::get))
                    .toList();
            assertThat(all(after -> store.queries().inState(state, 3, after)))
                    .allMatch(found -> found.enteredAt().equals(times.get(found.id())))
                    .extracting(StoredInstance::id)
                    .isEqualTo(ids);
            assertThat(all(after -> store.queries().stuckIn(state, Duration.ofDays(1), 2, after)))
                    .extracting(StoredInstance::id)
                    .isEqualTo(ids.stream()
                            .filter(id -> !times.get(id).isAfter(dayAgo))
                            .toList());
            assertThat(store.queries().counts().getOrDefault(state, 0L)).isEqualTo(ids.size());
        });
    }

    @Test
    void theHistoryHasEveryRevision() {
        var store = store(draft(ORDER + "  - {from: New, after: 1m, if: pokes > 0, to: Canceled}"));
        store.start("17");
        store.fire("17", "ship");
        clock.advance(Duration.ofHours(1));
        store.fireOnce("17", "k", "pay");

        List<HistoryEntry> history = all(after -> store.queries().history("17", 3, after));
        assertThat(history)
                .map(entry -> entry.revision() + " " + entry.at() + " " + entry.kind() + " " + entry.trigger() + " "
                        + entry.states())
                .containsExactly(
                        "0 2000-01-01T00:00:00Z STARTED (start) [New]",
                        "1 2000-01-01T00:00:00Z DEFERRED ship [New]",
                        "2 2000-01-01T00:01:00Z LAPSED after 1m [New]",
                        "3 2000-01-01T01:00:00Z APPLIED pay [Shipped]");
        assertThat(history.get(3).key()).contains("k");
        assertThat(history.get(3).emitted()).containsExactly("paid", "booked", "shipped");
    }

    @Test
    void workflowsDoNotSeeEachOthersInstances() {
        store(ORDER).start("17");
        var other = store(ORDER.replace("order", "return"));

        assertThat(other.queries().counts()).isEmpty();
        assertThat(other.start("17").to()).isEqualTo("New");
    }

    @Test
    void aWrongQueryIsRefused() {
        var queries = store(ORDER).queries();

        assertThatThrownBy(() -> queries.inState("Payed", 1, null)).hasMessage("'order' has no state 'Payed'");
        assertThatThrownBy(() -> queries.inState("Paid", 0, null)).hasMessageContaining("must be positive");
        assertThatThrownBy(() -> queries.history("17", 1, "x")).hasMessageContaining("did not come from a page");
    }

    @Test
    void purgingLeavesNoTraceOfWhatFinishedLongEnoughAgo() {
        var store = store(ORDER);
        store.start("open");
        List<String> onlyTheOpenOne = database.contents();
        IntStream.range(0, 520)
                .mapToObj(id -> {
                    store.async().start("" + id);
                    return store.async().sendOnce("" + id, "k", "cancel");
                })
                .toList()
                .forEach(CompletableFuture::join);
        clock.advance(Duration.ofDays(30));

        assertThat(store.purge(Duration.ofDays(31))).isZero();
        assertThat(store.purge(Duration.ofDays(30))).isEqualTo(520);
        assertThat(database.contents()).isEqualTo(onlyTheOpenOne);
    }
}
