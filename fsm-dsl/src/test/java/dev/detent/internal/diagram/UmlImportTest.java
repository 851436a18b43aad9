package dev.detent.internal.diagram;

import static dev.detent.internal.diagram.Models.behaviour;
import static dev.detent.internal.diagram.Models.finalState;
import static dev.detent.internal.diagram.Models.guard;
import static dev.detent.internal.diagram.Models.pseudostate;
import static dev.detent.internal.diagram.Models.region;
import static dev.detent.internal.diagram.Models.state;
import static dev.detent.internal.diagram.Models.transition;
import static dev.detent.internal.diagram.Models.trigger;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UmlImportTest {
    @TempDir
    Path folder;

    private Imports machine(String regions) {
        return Imports.of(folder, "w.uml", Models.of(regions));
    }

    @Test
    void readsEventsTimersGuardsAndActions() {
        Imports imported = machine(region(
                "New",
                state(
                        "New",
                        behaviour("entry", "bean", "greet"),
                        "<exit xmi:type='uml:Activity' name='log'/>",
                        "<deferrableTrigger event='onShip'/>"),
                state("Paid", behaviour("doActivity", "bean", "pack")),
                finalState("Over"),
                transition(
                        "New",
                        "Paid",
                        trigger("onPay"),
                        guard("bean", "inStock"),
                        behaviour("effect", "bean", "capture")),
                transition("New", "Over", trigger("timer")),
                "<transition source='New' target='New' kind='internal'>" + trigger("ticker") + "</transition>",
                transition("Paid", "Over", trigger("onShip")),
                transition("Paid", "Over")));

        assertThat(imported.body()).isEqualTo("""
                states:
                  New: {entry: greet, exit: log, defer: SHIP}
                  Paid: {task: {run: pack}}
                  Over: {final: true}
                transitions:
                  - {from: New, on: PAY, if: inStock(), do: capture, to: Paid}
                  - {from: New, after: 1m30s, to: Over}
                  - {from: New, every: 500ms}
                  - {from: Paid, on: SHIP, to: Over}
                  - {from: Paid, done: true, to: Over}
                """);
        assertThat(imported.remarks()).isEmpty();
    }

    @Test
    void triesTheGuardsOfAChoiceInTheOrderThatSpringDoes() {
        Imports imported = machine(region(
                "C",
                pseudostate("C", "choice"),
                state("X"),
                state("Y"),
                state("Z"),
                transition("C", "Z"),
                transition("C", "X", guard("bean", "first")),
                transition("C", "Y", guard("bean", "second"))));

        assertThat(imported.transitions())
                .containsExactly(
                        "{from: C, always: true, if: second(), to: Y}",
                        "{from: C, always: true, if: first(), to: X}",
                        "{from: C, always: true, to: Z}");
    }

    @Test
    void saysWhichCodeMustBeWrittenInJava() {
        Imports imported = machine(region(
                "A",
                state("A"),
                transition(
                        "A",
                        "A",
                        trigger("onPay"),
                        guard("spel", "tries &lt; 3"),
                        behaviour("effect", "spel", "vars.clear()"))));

        assertThat(imported.remarks())
                .containsExactly(
                        "6: the code 'vars.clear()' became the action 'varsClear', which is to be written in Java",
                        "6: the guard 'tries < 3' became the Java guard triesBelow3()");
    }

    @Test
    void givesDifferentCodeDifferentActions() {
        Imports imported = machine(region(
                "A",
                state("A", behaviour("entry", "spel", "count(+1)"), behaviour("exit", "spel", "count(-1)")),
                transition("A", "A", trigger("onPay"), behaviour("effect", "spel", "count(+1)"))));

        assertThat(imported.body()).contains("A: {entry: count1, exit: count12}", "do: count1,");
    }

    @Test
    void forksAndJoinsThroughEntryAndExitPoints() {
        String point = "<connectionPoint xmi:id='%1$s' name='%1$s' kind='%2$sPoint'/>";
        var order = machine(region(
                        "F",
                        pseudostate("F", "fork"),
                        pseudostate("J", "join"),
                        finalState("Over"),
                        state(
                                "Both",
                                point.formatted("In1", "entry"),
                                point.formatted("In2", "entry"),
                                point.formatted("Out1", "exit"),
                                point.formatted("Out2", "exit"),
                                region("Idle", state("Idle"), state("Unpaid"), state("Paid")),
                                region("Empty", state("Empty"), state("Unsent"), state("Sent"))),
                        transition("F", "In1"),
                        transition("F", "In2"),
                        transition("In1", "Unpaid"),
                        transition("In2", "Unsent"),
                        transition("Unpaid", "Paid", trigger("onPay")),
                        transition("Unsent", "Sent", trigger("onShip")),
                        transition("Paid", "Out1"),
                        transition("Sent", "Out2"),
                        transition("Out1", "J"),
                        transition("Out2", "J"),
                        transition("J", "Over")))
                .start();

        order.fire("PAY").orThrow();
        assertThat(order.states()).containsExactly("Paid", "Unsent");
        order.fire("SHIP").orThrow();
        assertThat(order.state()).isEqualTo("Over");
    }

    @Test
    void joinsOnceEveryRegionHasArrived() {
        var order = machine(region(
                        "F",
                        pseudostate("F", "fork"),
                        pseudostate("J", "join"),
                        finalState("Over"),
                        state(
                                "Both",
                                region("Idle", state("Idle"), state("Unpaid"), state("Paid")),
                                region("Unsent", state("Unsent"), state("Sent"))),
                        transition("F", "Unpaid"),
                        transition("F", "Unsent"),
                        transition("Unpaid", "Paid", trigger("onPay")),
                        transition("Unsent", "Sent", trigger("onShip")),
                        transition("Paid", "J"),
                        transition("Sent", "J"),
                        transition("J", "Over")))
                .start();

        order.fire("PAY").orThrow();
        assertThat(order.states()).containsExactly("Paid", "Unsent");
        order.fire("SHIP").orThrow();
        assertThat(order.state()).isEqualTo("Over");
    }

    @Test
    void readsTheDefaultOfAHistoryStateAndALocalTransition() {
        Imports imported = machine(region(
                "P",
                state("P", region("A", state("A"), state("B"), pseudostate("H", "deepHistory"), transition("H", "B"))),
                "<transition source='P' target='B' kind='local'>" + trigger("onPay") + "</transition>"));

        assertThat(imported.body())
                .contains("H: {history: deep, default: B}", "{from: P, on: PAY, to: B, internal: true}");
    }

    @Test
    void doesNotLeaveTheTargetOfALocalTransitionFromWithinIt() {
        Imports imported = machine(region(
                "P",
                state("P", region("A", state("A"), state("B"))),
                "<transition source='B' target='P' kind='local'>" + trigger("onPay") + "</transition>"));

        assertThat(imported.transitions()).containsExactly("{from: B, on: PAY, to: A}");
    }

    @Test
    void runsTheActionOfAnInitialTransition() {
        Imports imported = machine("<region>" + pseudostate("Begin", "initial") + state("A")
                + transition("Begin", "A", behaviour("effect", "bean", "setUp")) + "</region>");

        assertThat(imported.transitions()).containsExactly("{from: Begin, always: true, do: setUp, to: A}");
    }

    @Test
    void copiesASubmachineIntoEachStateThatUsesIt() {
        String use = "<subvertex xmi:id='%1$s' name='%1$s' submachine='sub'>"
                + "<connection xmi:id='outOf%1$s' exit='Out'/></subvertex>";
        Imports imported = Imports.of(
                folder,
                "w.uml",
                Models.withMachines("<packagedElement xmi:type='uml:StateMachine'>"
                        + region(
                                "One",
                                use.formatted("One"),
                                use.formatted("Two"),
                                finalState("Over"),
                                transition("outOfOne", "Two"),
                                transition("outOfTwo", "Over"))
                        + "</packagedElement><packagedElement xmi:type='uml:StateMachine' xmi:id='sub'>"
                        + "<connectionPoint xmi:id='Out' name='Out' kind='exitPoint'/>"
                        + region("Due", state("Due"), transition("Due", "Out", trigger("onPay")))
                        + "</packagedElement>"));
        var instance = imported.start();

        instance.fire("PAY").orThrow();
        assertThat(instance.state()).isEqualTo("Two.Due");
        instance.fire("PAY").orThrow();
        assertThat(instance.state()).isEqualTo("Over");
    }

    @Test
    void listsWhatIsNotInTheFile() {
        Imports imported = machine(region(
                "A",
                state("A", "<submachine href='other.uml#m'/>"),
                "<transition source='A'/>",
                transition("A", "A", "<trigger name='poke'/>")));

        assertThat(imported.remarks())
                .containsExactly(
                        "5: the submachine of 'A' is left out, because it is not in this file",
                        "6: this transition is left out, because its source or its target is missing",
                        "7: this trigger has neither a signal nor a delay in this file, so it became the event 'poke'");
    }

    @Test
    void refusesAMachineThatContainsItself() {
        assertThat(machine(region("A", "<subvertex xmi:id='A' name='A' submachine='main'/>"))
                        .errorLines())
                .containsExactly("5: unsupported: the state machine 'Main' is its own submachine");
    }

    @Test
    void readsNoExternalEntity() throws IOException {
        Path other = Files.writeString(folder.resolve("other.txt"), "Included");
        String model = Models.of(region("A", state("A", behaviour("entry", "bean", "&other;"))))
                .replace("<uml:Model", "<!DOCTYPE m [<!ENTITY other SYSTEM '" + other.toUri() + "'>]><uml:Model");

        assertThat(Imports.of(folder, "w.uml", model).errorLines())
                .containsExactly("2: unsupported: a DOCTYPE is not supported");
    }

    @Test
    void reportsAModelThatIsCutShort() {
        assertThat(Imports.of(
                                folder,
                                "w.uml",
                                Models.of(region("A", state("A"))).replace("</uml:Model>", ""))
                        .errorLines())
                .singleElement()
                .asString()
                .contains("the file is not well-formed XML");
    }
}
