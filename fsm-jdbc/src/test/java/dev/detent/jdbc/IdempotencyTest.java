package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.Outcome;
import dev.detent.SendOptions;
import dev.detent.StepFailedException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IdempotencyTest extends OnEachDatabase {
    @Test
    void aRepeatGetsTheFirstOutcomeAndRunsNothing() {
        var store = store(ORDER);
        store.start("17");
        Outcome<String, String> first = store.fireOnce("17", "k", "pay");
        store.fire("17", "ship");
        heard.clear();

        var repeat = (Outcome.Applied<String, String>) store(ORDER).fireOnce("17", "k", "pay");

        assertThat(repeat).hasToString(first.toString());
        assertThat(List.of(repeat.from(), repeat.event(), repeat.to())).containsExactly("New", "pay", "Paid");
        assertThat(repeat.emitted()).containsExactly("paid", "booked");
        assertThat(actions).hasValue(1);
        assertThat(heard).isEmpty();
    }

    @Test
    void aRefusalIsAnOutcomeToo() {
        AtomicBoolean ready = new AtomicBoolean();
        var store = store(draft(ORDER, "ready").guard("ready", call -> ready.get()));
        store.start("17");
        var first = (Outcome.Refused<String, String>) store.fireOnce("17", "k", "pay");
        ready.set(true);

        var repeat = (Outcome.Refused<String, String>) store.fireOnce("17", "k", "pay");

        assertThat(repeat).hasToString(first.toString());
        assertThat(repeat.guard()).contains("ready");
        assertThat(repeat.allowed()).isEqualTo(first.allowed());
        assertThat(triggers(store, "17")).containsExactly("(start)", "pay");
        assertThat(store.find("17").orElseThrow().revision()).isZero();
        assertThat(store.fireOnce("17", "another", "pay").isApplied()).isTrue();
    }

    @Test
    void aDeferredEventIsHeldOnce() {
        var store = store(ORDER);
        store.start("17");
        store.fireOnce("17", "k", "ship");

        assertThat(store.fireOnce("17", "k", "ship")).isInstanceOf(Outcome.Deferred.class);
        assertThat(store.find("17").orElseThrow().snapshot()).containsOnlyOnce("ship");
    }

    @Test
    void aStepThatFailsDoesNotUseItsKeyUp() {
        var store = store(draft(ORDER, "ready").guard("ready", call -> 1 / actions.getAndIncrement() > 0));
        store.start("17");

        assertThatThrownBy(() -> store.fireOnce("17", "k", "pay")).isInstanceOf(StepFailedException.class);
        assertThat(store.fireOnce("17", "k", "pay").isApplied()).isTrue();
    }

    @Test
    void aKeyBelongsToOneInstanceAndOneEvent() {
        var store = store(ORDER);
        Stream.of("17", "18").forEach(store::start);
        store.fireOnce("17", "k", "pay");

        assertThat(store.fireOnce("18", "k", "cancel").isApplied()).isTrue();
        assertThatThrownBy(() -> store.fireOnce("17", "k", "cancel"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("was used for 'pay'");
    }

    @Test
    void keysAreToldApartWhenCallsAreLoadedTogether() {
        var store = store(ORDER);
        List<String> ids =
                IntStream.range(0, 100).mapToObj(id -> "{\"" + id + "\\,}").toList();
        ids.stream().map(store.async()::start).toList().forEach(CompletableFuture::join);
        for (int round = 0; round < 2; round++) {
            IntStream.range(0, 100)
                    .mapToObj(n -> n % 2 == 0
                            ? store.async().sendOnce(ids.get(n), "NULL", "poke")
                            : store.async().send(ids.get(n), "poke"))
                    .toList()
                    .forEach(CompletableFuture::join);
        }

        assertThat(actions).hasValue(50 + 2 * 50);
    }

    @Test
    void nodesThatRaceWithOneKeyApplyItOnce() {
        var nodes = List.of(store(ORDER), store(ORDER), store(ORDER));
        nodes.get(0).start("17");

        assertThat(inThreads(12, thread -> nodes.get(thread % 3).fireOnce("17", "k", "poke")))
                .allMatch(Outcome::isApplied);
        assertThat(triggers(nodes.get(0), "17")).containsExactly("(start)", "poke");
        assertThat(actions).hasValue(1);
    }

    record Note(String text) {}

    @Test
    void aKeyThatComesWithAnotherPayloadIsAnErrorThatNamesTheKey() {
        var store = store(ORDER);
        store.start("17");
        store.fireOnce("17", "k-1", "write", Map.of("text", "ten"));

        assertThat(store.fireOnce("17", "k-1", "write", new Note("ten")).isApplied())
                .isTrue();
        assertThatThrownBy(() -> store.fireOnce("17", "k-1", "write", new Note("a thousand")))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessage("the idempotency key 'k-1' was used for 'write' with another payload");
        assertThat(triggers(store, "17")).containsExactly("(start)", "write");
    }

    @Test
    void aPayloadThatOnlyJavaReadsIsComparedToo() {
        var store = store(ORDER);
        store.start("17");
        store.fireOnce("17", "k", "poke", Map.of("amount", 10, "lines", List.of(new Note("a"))));

        assertThat(store.fireOnce("17", "k", "poke", Map.of("lines", List.of(Map.of("text", "a")), "amount", 10L))
                        .isApplied())
                .isTrue();
        assertThatThrownBy(() ->
                        store.fireOnce("17", "k", "poke", Map.of("amount", 9999, "lines", List.of(new Note("a")))))
                .hasMessageContaining("another payload");
        assertThatThrownBy(() -> store.fireOnce("17", "k", "poke")).hasMessageContaining("another payload");
    }

    @Test
    void aBadPayloadOrAStaleRevisionDoesNotUseItsKeyUp() {
        var store = store(ORDER);
        store.start("17");
        SendOptions keyed = SendOptions.none().withKey("k");

        var bad = (Outcome.Refused<String, String>) store.fire("17", "write", Map.of("text", 5), keyed);
        var stale = (Outcome.Refused<String, String>)
                store.fire("17", "write", new Note("x"), keyed.withExpectedRevision(4));

        assertThat(List.of(bad.why(), stale.why()))
                .containsExactly(Outcome.Why.BAD_PAYLOAD, Outcome.Why.STALE_REVISION);
        assertThat(store.fire("17", "write", new Note("x"), keyed.withExpectedRevision(0))
                        .isApplied())
                .isTrue();
        assertThat(store.fire("17", "write", new Note("x"), keyed.withExpectedRevision(0))
                        .isApplied())
                .as("a repeat")
                .isTrue();
        assertThat(store.find("17").orElseThrow().revision()).isEqualTo(1);
    }
}
