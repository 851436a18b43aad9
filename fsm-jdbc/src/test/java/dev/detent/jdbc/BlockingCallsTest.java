package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.Option;
import dev.detent.Outcome;
import dev.detent.async.UndeliveredException;
import dev.detent.dsl.Workflows;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BlockingCallsTest extends OnEachDatabase {
    /** No step of this workflow locks its instance, so a guard can have another node write first. */
    private static final String WITHOUT_ACTIONS =
            ORDER.replace("on: poke,", "on: poke, if: ready(),").replace(", do: act", "");

    @Test
    void anInstanceOutlivesItsStoreAndLoadingItWritesNothing() {
        try (var first = store(ORDER)) {
            first.start("17");
            first.fire("17", "pay");
        }
        List<String> written = database.contents();
        var second = store(ORDER);

        assertThat(second.find("17").orElseThrow().revision()).isEqualTo(1);
        assertThat(second.options("17")).extracting(Option::event).containsExactly("ship", "cancel", "poke");
        assertThat(second.fire("17", "pay").isApplied()).isFalse();
        assertThat(second.advance("17")).isEmpty();
        assertThat(database.contents()).isEqualTo(written);
        assertThat(actions).hasValue(1);
    }

    @Test
    void aStepIsWrittenWholeOrNotAtAll() {
        var store = store(CHARGE);
        store.start("17");
        List<String> before = database.contents();
        rejectHistoryOf("17");

        assertThatThrownBy(() -> store.fireOnce("17", "k", "pay")).isExactlyInstanceOf(StoreException.class);
        assertThat(database.contents()).isEqualTo(before);
        assertThat(heard).isEmpty();
        assertThat(counted("fsm.transitions")).isZero();
    }

    @Test
    void anIdMustBeKnownAndCannotBeStartedTwice() {
        var store = store(ORDER);
        store.start("17");

        assertThatThrownBy(() -> store.start("17"))
                .isInstanceOf(UndeliveredException.class)
                .hasMessageContaining("already");
        assertThatThrownBy(() -> store.fire("18", "pay"))
                .isInstanceOf(UndeliveredException.class)
                .hasMessageContaining("no such instance");
        assertThat(store.find("18")).isEmpty();
    }

    @Test
    void anInstanceIsTakenInFromItsState() {
        var store = store("states: [A, B]\ntransitions: {from: B, on: back, to: A}");
        store.resume("17", "B");
        store.fire("17", "back");

        assertThat(triggers(store, "17")).containsExactly("(restore)", "back");
    }

    @Test
    void ofAHundredThreadsThatPayOneApplies() {
        var store = store(ORDER);
        store.start("17");

        assertThat(inThreads(100, thread -> store.fire("17", "pay")))
                .filteredOn(Outcome::isApplied)
                .hasSize(1);
        assertThat(actions).hasValue(1);
    }

    @Test
    void aStepThatAnotherNodeOvertakesIsTakenAgainOnFreshState() {
        var other = store(WITHOUT_ACTIONS);
        AtomicBoolean first = new AtomicBoolean(true);
        var store = store(draft(WITHOUT_ACTIONS, "ready")
                .guard(
                        "ready",
                        call -> !first.getAndSet(false)
                                || other.fire("17", "poke").isApplied()));
        store.start("17");

        store.fire("17", "poke");

        assertThat(store.find("17").orElseThrow().data()).containsEntry("pokes", 2L);
        assertThat(heard).hasSize(2);
        assertThat(counted("fsm.conflicts")).isEqualTo(1);
    }

    @Test
    void conflictsWithoutEndAreReported() {
        var other = store(WITHOUT_ACTIONS);
        var store = open(builder(draft(WITHOUT_ACTIONS, "ready")
                        .guard("ready", call -> other.fire("17", "poke").isApplied()))
                .conflictRetries(2));
        store.start("17");

        assertThatThrownBy(() -> store.fire("17", "pay"))
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining("3 attempts");
        assertThat(triggers(store, "17")).containsExactly("(start)", "poke", "poke", "poke");
    }

    @Test
    void anActionCannotWaitForItsOwnInstanceButCanForAnother() {
        AtomicReference<WorkflowStore<String, String, Void>> store = new AtomicReference<>();
        store.set(store(draft(ORDER, "act").action("act", call -> store.get().fire("17", "cancel"))));
        Stream.of("17", "18").forEach(store.get()::start);

        assertThatThrownBy(() -> store.get().fire("17", "pay")).hasMessageContaining("use call.raise(event)");
        assertThat(store.get().fire("18", "pay").isApplied()).isTrue();
        assertThat(state(store.get(), "17")).isEqualTo("Canceled");
    }

    @Test
    void anyTextInDataComesBack() {
        var store = store(ORDER);
        store.start("17");
        String huge = "x".repeat(1_000_000);
        for (String text : List.of("\0", "'); DROP TABLE x; --", "注文 \"😀\" \\u0000", "\ud83d", huge)) {
            store.fire("17", "write", Map.of("text", text)).orThrow();

            assertThat(store.find("17").orElseThrow().data()).containsEntry("note", text);
        }
    }

    @Test
    void anIdOrAKeyComesBackOrIsRefusedClearly() {
        var store = store(ORDER);
        List<String> ids = List.of("", " ", "a", "A", "'; --", "%_?\\", "注文😀", "line\nbreak", "語".repeat(255));
        for (String id : ids) {
            store.start(id);
            store.fireOnce(id, id, "pay").orThrow();
        }

        assertThat(all(after -> store.queries().inState("Paid", 2, after)))
                .extracting(StoredInstance::id)
                .containsExactlyInAnyOrderElementsOf(ids);
        for (String bad : List.of("a\0b", "\ud83d", "x".repeat(256))) {
            assertThatThrownBy(() -> store.start(bad))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageStartingWith("the id");
            assertThatThrownBy(() -> store.fireOnce("a", bad, "ship")).hasMessageStartingWith("the idempotency key");
        }
    }

    @Test
    void idsKeysAndNamesAreCountedInCharacters() {
        Random random = new Random(1);
        // Each of these characters takes two chars and four bytes, and a random run of them does not compress.
        Supplier<String> longest =
                () -> new String(random.ints(255, 0x20000, 0x2A000).toArray(), 0, 255);
        String id = longest.get();
        String key = longest.get();
        String paid = longest.get();
        var store = store(CHARGE.replace("Paid", paid));
        store.start(id);
        store.fireOnce(id, key, "pay").orThrow();
        store.runDueWork();

        assertThat(state(store, id)).isEqualTo(paid);
        assertThat(store.fireOnce(id, key, "pay").isApplied()).isTrue();
        assertThat(store(ORDER.replace("order", longest.get())).start(id).to()).isEqualTo("New");
        assertThatThrownBy(() -> store.start(id + "x")).hasMessageEndingWith("is longer than 255 characters");
    }

    @Test
    void anUnknownIdIsNotSaidToHaveBeenEvicted() {
        var store = store(ORDER);

        assertThatThrownBy(() -> store.fire("17", "pay"))
                .hasMessage("order '17': there is no such instance in the database;"
                        + " its start was never committed, or it was purged");
    }

    @Test
    void aWorkflowWithAContextNeedsALoader() {
        var workflow =
                Workflows.parse("states: {A: {final: true}}", String.class).compile();

        assertThatThrownBy(
                        () -> WorkflowStore.builder(workflow, database.pool()).build())
                .hasMessageEndingWith("with contexts()");
    }
}
