package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.RestoreException;
import dev.detent.Workflow;
import dev.detent.dsl.Workflows;
import org.junit.jupiter.api.Test;

/** What a snapshot holds, and what restoring it does. */
interface SnapshotContract extends Contract {
    String SHOP = """
            workflow: shop
            version: 2
            states: {New: {entry: x}, Paid: {entry: y}, Done: {final: true}}
            transitions: [{from: New, on: pay, to: Paid}, {from: Paid, on: ship, to: Done}]
            """;

    enum Before {
        NEW,
        PAID,
        DONE
    }

    enum After {
        NEW,
        HELD,
        PAID,
        DONE
    }

    private String savedInPaid() {
        var run = start(SHOP, new Journal());
        run.send("pay");
        return run.snapshot();
    }

    private Driver.Run<String, String> restoreInto(String yaml) {
        return driver().restore(Journal.draft(yaml).compile(), savedInPaid(), new Journal());
    }

    @Test
    default void aSnapshotHoldsNamesAndCountsAppliedSteps() {
        assertThat(savedInPaid()).isEqualTo("""
                {"format":2,"workflow":"shop","version":2,"revision":1,"states":["Paid"]}""");
    }

    @Test
    default void restoringRunsNothingAndGoesOnFromThere() {
        Journal journal = new Journal();
        var run = driver().restore(
                        Journal.draft(SHOP).listener(Journal.listener()).compile(), savedInPaid(), journal);

        assertThat(run.snapshot()).isEqualTo(savedInPaid());
        assertThat(journal.take()).isEmpty();
        assertThat(run.send("ship").states()).containsExactly("Done");
        assertThat(run.snapshot()).contains("\"revision\":2");
    }

    @Test
    default void aStateThatTheNewDefinitionLacksIsNamed() {
        assertThatThrownBy(() -> restoreInto(SHOP.replace("Paid", "Settled")))
                .isInstanceOf(RestoreException.class)
                .hasMessageStartingWith("'shop' has no state 'Paid'");
    }

    @Test
    default void aRenamedStateRestoresThroughItsFormerName() {
        String renamed =
                SHOP.replace("Paid", "Settled").replace("entry: y", "was: Paid").replace("version: 2", "version: 3");

        assertThat(restoreInto(renamed).snapshot()).contains("\"version\":3", "[\"Settled\"]");
    }

    @Test
    default void aSnapshotOfAnotherWorkflowIsRefused() {
        assertThatThrownBy(() -> restoreInto(SHOP.replace("shop", "other")))
                .hasMessageContaining("'shop', not 'other'");
    }

    @Test
    default void aSnapshotOfANewerVersionIsRefusedOnlyIfItsStateIsUnknown() {
        String older = SHOP.replace("version: 2", "version: 1");

        assertThat(restoreInto(older).send("ship").states()).containsExactly("Done");
        assertThatThrownBy(() -> restoreInto(older.replace("Paid", "Settled")))
                .isInstanceOf(RestoreException.class)
                .hasMessageContaining("older version 1, which has no state 'Paid'");
    }

    @Test
    default void addingAnEnumConstantDoesNotMoveASavedState() {
        var old = driver().start(onto(Before.class), new Journal());
        old.send("pay");

        assertThat(driver().restore(onto(After.class), old.snapshot(), new Journal())
                        .states())
                .containsExactly(After.PAID);
    }

    @Test
    default void aSnapshotFromYamlRestoresOnTheBuildersEnum() {
        String fromYaml = savedInPaid().replace("\"version\":2", "\"version\":1");

        assertThat(driver().restore(onto(After.class), fromYaml, new Journal()).states())
                .containsExactly(After.PAID);
    }

    private static <S extends Enum<S>> Workflow<S, String, Journal> onto(Class<S> states) {
        return Workflows.define("shop", states, String.class, Journal.class)
                .from(Enum.valueOf(states, "NEW"))
                .on("pay")
                .to(Enum.valueOf(states, "PAID"))
                .compile();
    }
}
