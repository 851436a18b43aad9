package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.Attempt;
import dev.detent.StepFailedException;
import io.micrometer.core.instrument.Counter;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What every runtime does with the children of a state. */
interface ChildrenContract {
    String LINE = """
            data: {quantity: {type: int, default: 1}, parcel: {type: string, default: ""}}
            events: {ship: {parcel: string}, lose: }
            states: {Open: , Shipped: {final: true, output: [parcel]}, Lost: {final: true}}
            transitions:
              - {from: Open, on: ship, set: {parcel: event.parcel}, to: Shipped}
              - {from: Open, on: lose, to: Lost}
              - {from: Open, after: 1d, to: Lost}
            """;

    String PICKED_LINE = """
            data: {quantity: {type: int, default: 1}}
            states:
              Picking: {task: {run: pick, undo: putBack}}
              Open:
              Late: {task: {run: notify}}
              Shipped: {final: true}
              Lost: {final: true}
            transitions:
              - {from: Picking, done: true, to: Open}
              - {from: Open, on: ship, to: Shipped}
              - {from: Open, after: 1h, to: Late}
              - {from: Late, done: true, to: Lost}
            """;

    String ORDER = """
            data:
              lines: {type: list, of: {sku: string, quantity: int}}
              ended: {type: list, of: string, default: []}
            states:
              Fulfilling:
                children: {workflow: line, each: lines, key: item.sku, data: {quantity: item.quantity},
                    until: all, failOn: Lost}
              Done:
              Failed:
              Left:
            transitions:
              - {from: Fulfilling, done: true, set: {ended: "event.children.map(c, c.key + ' ' + c.state)"}, to: Done}
              - {from: Fulfilling, failed: true, set: {ended: "event.children.map(c, c.key + ' ' + c.state)"},
                  to: Failed}
              - {from: Fulfilling, on: leave, to: Left}
              - {from: Left, on: again, to: Fulfilling}
            """;

    FamilyFixture family();

    static Map<String, ?> lines(String... skus) {
        return Map.of(
                "lines",
                Stream.of(skus)
                        .map(sku -> Map.of("sku", sku, "quantity", sku.length()))
                        .toList());
    }

    private FamilyDriver.Member order(String yaml, String... skus) {
        return family().file("line", LINE).start(yaml, lines(skus));
    }

    private static void ship(FamilyDriver.Member order, String key) {
        assertThat(order.child("line", key).send("ship", Map.of("parcel", "p-" + key)))
                .isTrue();
    }

    @Test
    default void eachItemGetsAChildAndTheStateIsDoneWhenAllHaveEnded() {
        FamilyDriver.Member order = order(ORDER, "tea", "milk");

        assertThat(order.view().children().keySet()).containsExactly("tea", "milk");
        assertThat(order.child("line", "milk").view().data()).containsEntry("quantity", 4L);
        assertThat(order.child("line", "milk").view().parentId()).isPresent();
        ship(order, "milk");
        family().assertCallsStay();
        assertThat(order.view().states()).containsExactly("Fulfilling");
        ship(order, "tea");

        family().awaitState(order, "Done");
        assertThat(order.view().data()).containsEntry("ended", List.of("tea Shipped", "milk Shipped"));
        assertThat(order.view().children()).isEmpty();
    }

    @Test
    default void theParentReadsTheOutputsOfItsChildren() {
        FamilyDriver.Member order =
                order(ORDER.replace("c.key + ' ' + c.state", "has(c.parcel) ? c.parcel : 'none'"), "tea", "milk");

        ship(order, "tea");
        family().eventually(() ->
                assertThat(order.child("line", "milk").view().states()).containsExactly("Open"));
        family().clock.advance(Duration.ofSeconds(1));
        order.child("line", "milk").send("lose");

        family().awaitState(order, "Failed");
        assertThat(order.view().data()).containsEntry("ended", List.of("p-tea", "none"));
    }

    @Test
    default void anEmptyListIsDoneAtOnce() {
        FamilyDriver.Member order = order(ORDER);
        family().awaitState(order, "Done");
    }

    @Test
    default void aStateThatNeedsMoreChildrenThanItHasFailsAtOnce() {
        family().awaitState(order(ORDER.replace("until: all", "until: 2"), "tea"), "Failed");
    }

    @Test
    default void twoOfThreeAreEnoughAndOneThatFailsDoesNotCount() {
        FamilyDriver.Member order = order(ORDER.replace("until: all", "until: 2"), "a", "b", "c");

        order.child("line", "a").send("lose");
        ship(order, "c");
        ship(order, "b");

        family().awaitState(order, "Done");
        assertThat(order.view().data()).containsEntry("ended", List.of("a Lost", "b Shipped", "c Shipped"));
    }

    @Test
    default void theStateFailsAsSoonAsTooFewChildrenAreLeft() {
        FamilyDriver.Member order = order(ORDER.replace("until: all", "until: 2"), "a", "b", "c");

        order.child("line", "a").send("lose");
        order.child("line", "c").send("lose");

        family().awaitState(order, "Failed");
        assertThat(order.view().data()).containsEntry("ended", List.of("a Lost", "c Lost"));
    }

    @Test
    default void aChildEndsByItsOwnTimer() {
        FamilyDriver.Member order = order(ORDER, "tea");
        family().eventually(() -> assertThat(order.child("line", "tea").view().nextDeadline())
                .contains(family().clock.instant().plus(Duration.ofDays(1))));

        family().clock.advance(Duration.ofDays(1));

        family().awaitState(order, "Failed");
    }

    @Test
    default void aRepeatedKeyFailsTheStep() {
        assertThatThrownBy(() -> order(ORDER, "tea", "tea"))
                .isInstanceOf(StepFailedException.class)
                .hasMessageContaining("'tea'");
    }

    @Test
    default void anyTextIsAKey() {
        List<String> keys = List.of("", "a/b", "it's \"so\"\n", "x".repeat(300), "#0", "\uD83D\uDE00", "%_");
        FamilyDriver.Member order = order(ORDER, keys.toArray(String[]::new));

        assertThat(order.view().children().values()).doesNotHaveDuplicates().hasSameSizeAs(keys);
        keys.forEach(key -> ship(order, key));

        family().awaitState(order, "Done");
    }

    @Test
    default void leavingTheStateStopsTheTimersOfTheChildrenAndUndoesTheirTasks() {
        FamilyDriver.Member order = family().file("line", PICKED_LINE).start(ORDER, lines("tea"));
        family().awaitState(order.child("line", "tea"), "Open");

        order.send("leave");
        family().awaitCalls("pick", "putBack");
        family().clock.advance(Duration.ofHours(2));

        family().assertCallsStay("pick", "putBack");
        assertThat(family().attemptsAt("putBack").get(0).key())
                .isEqualTo(family().attemptsAt("pick").get(0).key());
        assertThat(family().meters
                        .get("fsm.children")
                        .tags("workflow", "line", "parent", "order", "event", "canceled")
                        .counter()
                        .count())
                .isEqualTo(1);
    }

    @Test
    default void aCancellationReachesTheGrandchildren() {
        FamilyDriver.Member order =
                family().file("item", PICKED_LINE).file("line", """
                        data: {quantity: int}
                        states: {Open: {children: {workflow: item}}, Shipped: {final: true}, Lost: {final: true}}
                        transitions: [{from: Open, done: true, to: Shipped}, {from: Open, on: lose, to: Lost}]
                        """).start(ORDER, lines("tea", "milk"));
        family().awaitCalls("pick", "pick");

        order.send("leave");

        family().awaitCalls("pick", "pick", "putBack", "putBack");
    }

    @Test
    default void abandonedChildrenRunOn() {
        FamilyDriver.Member order =
                family().file("line", PICKED_LINE).start(ORDER.replace("until: all", "onExit: abandon"), lines("tea"));
        family().awaitState(order.child("line", "tea"), "Open");

        order.send("leave");
        family().clock.advance(Duration.ofHours(2));

        family().awaitCalls("pick", "notify");
        family().assertCallsStay("pick", "notify");
        assertThat(order.view().states()).containsExactly("Left");
    }

    @Test
    default void aChildThatStartsAsItsParentLeavesIsCanceled() {
        FamilyDriver.Member order = family().file("line", PICKED_LINE).start(ORDER, lines("a", "b", "c", "d"));

        order.send("leave");

        family().eventually(() -> {
            assertThat(family().meters
                            .find("fsm.children")
                            .tag("event", "canceled")
                            .counters())
                    .map(Counter::count)
                    .containsExactly(4.0);
            assertThat(family().attemptsAt("putBack"))
                    .map(Attempt::key)
                    .containsAll(family().attemptsAt("pick").stream()
                            .map(Attempt::key)
                            .toList());
        });
    }

    @Test
    default void enteringTheStateAgainStartsOtherChildren() {
        FamilyDriver.Member order = order(ORDER, "tea");
        String first = order.view().children().get("tea");

        order.send("leave");
        order.send("again");

        assertThat(order.view().children().get("tea")).isNotNull().isNotEqualTo(first);
        ship(order, "tea");
        family().awaitState(order, "Done");
    }

    @Test
    default void aParentIsUpgradedWhileItsChildrenRun() {
        FamilyDriver.Member order = order(ORDER, "tea", "milk");
        ship(order, "tea");

        FamilyDriver.Member upgraded = family().deploy("version: 2\n"
                + ORDER.replace("Fulfilling", "Sending").replace("  Sending:\n", "  Sending:\n    was: Fulfilling\n"));
        ship(upgraded, "milk");

        family().awaitState(upgraded, "Done");
        assertThat(upgraded.view().data()).containsEntry("ended", List.of("tea Shipped", "milk Shipped"));
    }

    @Test
    default void aChildIsUpgradedWithoutItsParent() {
        FamilyDriver.Member order = order(ORDER, "tea", "milk");
        ship(order, "tea");

        FamilyDriver.Member same = family().file(
                        "line",
                        "version: 2\n" + LINE.replace("Shipped", "Sent").replace("Sent: {", "Sent: {was: Shipped, "))
                .deploy(ORDER);
        ship(same, "milk");

        family().awaitState(same, "Done");
        assertThat(same.view().data()).containsEntry("ended", List.of("tea Sent", "milk Sent"));
    }

    @Test
    default void childrenThatCannotStartAfterATimerFailTheirStateAndDoNotBlockTheInstance() {
        FamilyDriver.Member order = order("initial: Left\n" + ORDER.replace("on: again", "after: 1h"), "tea", "tea");

        family().clock.advance(Duration.ofHours(1));

        family().awaitState(order, "Failed");
    }

    @Test
    default void aCanceledChildUndoesItsTaskAfterARestart() {
        family().failing("putBack", new IOException("down"))
                .file("line", PICKED_LINE.replace("undo: putBack", "undo: putBack, attempts: 2, backoff: 1h"));
        FamilyDriver.Member order = family().start(ORDER, lines("tea"));
        FamilyDriver.Member line = order.child("line", "tea");
        family().awaitState(line, "Open");
        order.send("leave");
        family().eventually(() -> assertThat(line.view().snapshot()).contains("\"attempt\":2"));

        family().deploy(ORDER);
        family().clock.advance(Duration.ofHours(1));

        family().awaitCalls("pick", "putBack", "putBack");
    }

    @Test
    default void aPositionKeepsItsNameWhenAnotherRegionMovesOn() {
        FamilyDriver.Member order = family().file("line", LINE).start("""
        states:
          Both:
            parallel: true
            states:
              Left: {states: {L: {children: line}, Over: }}
              Right: {states: {R: {children: line}, Sent: }}
        transitions: [{from: L, done: true, to: Over}, {from: R, done: true, to: Sent}]
        """);

        ship(order, "L.0");
        family().awaitState(order, "Over", "R");
        ship(order, "R.0");

        family().awaitState(order, "Over", "Sent");
    }
}
