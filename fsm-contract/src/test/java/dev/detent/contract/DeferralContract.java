package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.InstanceView;
import dev.detent.Listener;
import dev.detent.Outcome;
import dev.detent.StepFailedException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Events that a state holds back. */
interface DeferralContract extends Contract {
    String PACKING = """
            data: {sent: {type: list, default: []}}
            events: {ship: {by: string}, note: , pay: , cancel: }
            states:
              New: {defer: [ship, note]}
              Paid: {defer: note}
              Canceled: {final: true}
            transitions:
              - {from: New, on: pay, to: Paid}
              - {from: New, on: note, if: g(), do: x}
              - {from: Paid, on: ship, set: {sent: "sent + [event.by]"}, do: y}
              - {from: "*", on: cancel, to: Canceled}
            """;

    record Ship(String by) {}

    @Test
    default void heldEventsAreTakenOldestFirstWithinTheStepThatReleasesThem() {
        var run = start(PACKING, new Journal());

        assertThat(run.send("ship", new Ship("air")).orThrow()).isInstanceOf(Outcome.Deferred.class);
        assertThat(run.send("ship", Map.of("by", "sea")).isApplied()).isFalse();
        assertThat(run.data()).containsEntry("sent", List.of());
        run.send("pay");
        assertThat(run.data()).containsEntry("sent", List.of("air", "sea"));
    }

    @Test
    default void anEnabledTransitionBeatsDeferAndAdvanceTriesAgain() {
        Journal journal = new Journal();
        var run = start(PACKING, journal);
        assertThat(run.send("note").isApplied()).isTrue();
        journal.set("g", false);
        assertThat(run.send("note")).isInstanceOf(Outcome.Deferred.class);
        journal.set("g", true);

        assertThat(run.advance())
                .singleElement()
                .extracting(Outcome.Applied::event)
                .isEqualTo("note");
        assertThat(journal.take()).containsExactly("g?", "x", "g?", "g?", "x");
    }

    @Test
    default void anEventThatIsThenNeitherTakenNorDeferredIsReportedAsDropped() {
        Journal journal = new Journal();
        var run = driver().start(
                        Journal.draft(PACKING)
                                .listener(new Listener<>() {
                                    @Override
                                    public void deferred(
                                            InstanceView<String, Journal> instance,
                                            Outcome.Deferred<String, String> outcome) {
                                        journal.note("deferred " + outcome.event());
                                    }

                                    @Override
                                    public void dropped(InstanceView<String, Journal> instance, String event) {
                                        journal.note("dropped " + event);
                                    }
                                })
                                .compile(),
                        journal);
        run.send("pay");
        run.send("note");

        assertThat(((Outcome.Applied<String, String>) run.send("cancel")).dropped())
                .containsExactly("note");
        assertThat(journal.take()).containsExactly("deferred note", "dropped note");
        assertThat(run.snapshot()).doesNotContain("deferred");
    }

    @Test
    default void aHeldEventSurvivesARestoreWithItsPayload() {
        var run = start(PACKING, new Journal());
        run.send("ship", new Ship("air"));
        Journal journal = new Journal();
        var workflow = Journal.draft(PACKING.replace("do: y", "do: tell"))
                .action("tell", call -> journal.note(call.payload(Ship.class).toString()))
                .compile();
        driver().restore(workflow, run.snapshot(), journal).send("pay");

        assertThat(journal.take()).containsExactly("Ship[by=air]");
    }

    @Test
    default void aPayloadThatDoesNotFitOrCouldNotBeKeptIsRefused() {
        var run = start(PACKING, new Journal());

        assertThat(run.refusalOf("ship").reason()).isEqualTo("'by' is missing");
        assertThat(run.refusalOf("ship", Map.of("by", "air", "fragile", true)).reason())
                .endsWith("would lose 'fragile'");
        assertThat(run.snapshot()).doesNotContain("deferred");
    }

    @Test
    default void aRaisedEventIsHeldToo() {
        Journal journal = new Journal();
        var run = start("""
                states: {A: {entry: {raise: later}, defer: later}, B: , C: {final: true}}
                transitions: [{from: A, on: go, to: B}, {from: B, on: later, to: C}]
                """, journal);

        assertThat(run.send("go").states()).containsExactly("C");
    }

    @Test
    default void aReleasedEventThatThrowsFailsTheWholeStepAndStaysHeld() {
        var run = driver().start(
                        Journal.draft(PACKING.replace("do: y", "do: boom"))
                                .action("boom", call -> {
                                    throw new IOException("down");
                                })
                                .compile(),
                        new Journal());
        run.send("ship", new Ship("air"));
        String before = run.snapshot();

        assertThatThrownBy(() -> run.send("pay")).isInstanceOf(StepFailedException.class);
        assertThat(run.snapshot()).isEqualTo(before);
    }
}
