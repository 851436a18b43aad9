package dev.detent.dsl;

import static dev.detent.dsl.Yamls.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.Action;
import dev.detent.Diagnostic;
import org.junit.jupiter.api.Test;

class BuilderTest {
    enum Status {
        NEW,
        CHARGED,
        PAID,
        DONE
    }

    enum Signal {
        PAY,
        FINISH
    }

    private static WorkflowBuilder<String, String, Void> strings() {
        return Workflows.define("workflow", String.class, String.class);
    }

    @Test
    void theSameWorkflowWrittenBothWaysCompilesToTheSameTable() {
        var yaml = Yamls.compile("""
                version: 3
                initial: Open
                minimize: true
                states:
                  Closed: {accepting: true, tags: [quiet, old], was: Shut}
                  Open: {entry: [x, {raise: poke}, {emit: opened}], exit: [{emit: left}, {raise: poke}, y]}
                  Left:
                  Right:
                  Gone: {final: true}
                events: [poke, close, left, right, drop]
                transitions:
                  - {from: Open, on: poke}
                  - {from: Open, on: close, if: g(), reason: busy, emit: m, raise: poke, do: [x, y], to: Closed}
                  - {from: Open, on: left, to: Left}
                  - {from: Open, on: right, to: Right}
                  - {from: [Left, Right], on: [close, poke], to: Closed}
                  - {from: Closed, always: true, if: h(), to: Open}
                  - {from: "*", on: drop, to: Gone}
                """);
        // spotless:off
        var fluent = strings().version(3).initial("Open").minimize()
                .states("Closed", "Open", "Left", "Right", "Gone").accepting("Closed").finals("Gone")
                .events("poke", "close", "left", "right", "drop")
                .state("Closed", closed -> closed.tags("quiet", "old").was("Shut"))
                .state("Open", open -> open.entry("x", call -> {}).raiseOnEntry("poke").emitOnEntry("opened")
                        .emitOnExit("left").raiseOnExit("poke").exit("y", call -> {}))
                .from("Open").on("poke").stay()
                .from("Open").on("close").when("g", call -> true).reason("busy")
                        .emit("m").raise("poke").run("x").run("y").to("Closed")
                .from("Open").on("left").to("Left")
                .from("Open").on("right").to("Right")
                .from("Left", "Right").on("close", "poke").to("Closed")
                .from("Closed").always().when("h", call -> true).to("Open")
                .fromAny().on("drop").to("Gone")
                .compile();
        // spotless:on

        assertThat(table(fluent)).isEqualTo(table(yaml));
        assertThat(table(fluent).rows()).hasSize(4);
    }

    @Test
    void soDoesANondeterministicOne() {
        var yaml = Yamls.compile("""
                nondeterministic: true
                states: {A: , B: , C: {accepting: true}}
                transitions: [{from: A, epsilon: true, to: B}, {from: B, on: e, to: A}, {from: B, on: e, to: C}]
                """);
        // spotless:off
        var fluent = strings().nondeterministic()
                .from("A").epsilon().to("B")
                .from("B").on("e").to("A")
                .from("B").on("e").to("C")
                .accepting("C")
                .compile();
        // spotless:on

        assertThat(table(fluent)).isEqualTo(table(yaml));
    }

    @Test
    void aFindingPointsAtTheJavaCall() {
        var builder = strings().states("New", "Done").finals("Done");
        int line = new Throwable().getStackTrace()[0].getLineNumber() + 1;
        builder.from("New").on("go").to("Dnoe");

        assertThat(builder.check()).singleElement().asString().isEqualTo("""
                error[unknown-state]: unknown state 'Dnoe'
                  --> BuilderTest.java:%d
                   = help: did you mean 'Done'?""".formatted(line));
    }

    @Test
    void settingsForAnUnlistedStateAreAnError() {
        var builder = strings()
                .states("New", "Done")
                .finals("Dnoe")
                .from("New")
                .on("go")
                .to("Done");

        assertThat(builder.check()).extracting(Diagnostic::code).containsExactly("unknown-state");
    }

    @Test
    void aTransitionNeedsOneTriggerOneGuardAndAnEnd() {
        var builder = strings().guard("g", call -> true);
        builder.from("A").to("A");
        builder.from("A").on("e").always().stay();
        builder.from("A").on("e").when("g").when("g").stay();
        builder.from("A").on("e");

        assertThat(builder.check())
                .extracting(Diagnostic::code)
                .containsExactly("syntax", "syntax", "duplicate-key", "syntax");
    }

    @Test
    void aNameIsBoundOnce() {
        Action<String, String, Void> log = call -> {};
        var builder = strings();
        builder.from("A").on("a").run("log", log).stay();
        builder.from("A").on("b").run("log", log).stay();
        assertThat(builder.check()).isEmpty();

        builder.from("A").on("c").run("log", call -> {}).stay();
        assertThat(builder.check()).extracting(Diagnostic::message).containsExactly("the action 'log' is bound twice");
    }

    @Test
    void unlistedStringsStartAtTheFirstSource() {
        assertThat(strings()
                        .finals("Done")
                        .from("New")
                        .on("go")
                        .to("Done")
                        .compile()
                        .start()
                        .state())
                .isEqualTo("New");
    }

    @Test
    void aConstantThatNoTransitionMentionsIsReported() {
        var builder = Workflows.define("w", Status.class, Signal.class).finals(Status.DONE);
        builder.from(Status.NEW).on(Signal.PAY).to(Status.DONE);

        assertThat(builder.check())
                .extracting(Diagnostic::message)
                .containsExactlyInAnyOrder(
                        "no run reaches 'CHARGED'", "no run reaches 'PAID'", "no transition takes the event 'FINISH'");
    }

    @Test
    void aConstantThatIsAFormerNameResumesAsItsState() {
        var builder = Workflows.define("w", Status.class, Signal.class).finals(Status.DONE);
        builder.state(Status.PAID, paid -> paid.was("CHARGED"));
        builder.from(Status.NEW).on(Signal.PAY).to(Status.PAID);
        builder.from(Status.PAID).on(Signal.FINISH).to(Status.DONE);

        assertThat(builder.check()).isEmpty();
        assertThat(builder.compile().resume(Status.CHARGED).state()).isEqualTo(Status.PAID);
    }

    @Test
    void statesAreEnumsOrStrings() {
        assertThatThrownBy(() -> Workflows.define("w", Integer.class, String.class))
                .hasMessage("states and events are enums or strings, not java.lang.Integer");
    }
}
