package dev.detent.internal.diagram;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MermaidImportTest {
    @TempDir
    Path folder;

    private Imports mermaid(String statements) {
        return Imports.of(folder, "door.mmd", "stateDiagram-v2\n" + statements);
    }

    @Test
    void writesTheWorkflowInTheOrderOfTheDiagram() {
        Imports door = mermaid("""
                state "Shut tight" as Closed
                [*] --> Closed
                Closed --> Open : push [unlocked] / creak(), count
                Open --> Closed
                Open : Lets the<br/>draught in
                Closed --> Gone : knock<br>down
                Open --> [*]
                Gone --> [*]
                """);

        assertThat(door.yaml()).isEqualTo("""
                workflow: door
                initial: Closed
                states:
                  Closed: {description: Shut tight}
                  Open: {accepting: true, description: Lets the draught in}
                  Gone: {final: true}
                transitions:
                  - {from: Closed, on: push, if: unlocked(), do: [creak, count], to: Open}
                  - {from: Open, on: to Closed, to: Closed}
                  - {from: Closed, on: knock down, to: Gone}
                """);
        assertThat(door.remarks()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            go[ok]/run => on: go, if: ok(), do: run, to: B
            go / run [ok] => on: go, if: ok(), do: run, to: B
            [a && !b] => on: to B, if: a() && !b(), to: B
            go [total >= 100] => on: go, if: totalAtLeast100(), to: B, description: total >= 100
            go [active] => on: go, if: isActive(), to: B, description: active
            go / send the bill => on: go, do: send the bill, to: B
            open/update => on: open/update, to: B
            call(a / b) => on: call(a / b), to: B
            items[0] ready => on: 'items[0] ready', to: B
            step[1] => on: 'step[1]', to: B
            "quoted" => on: quoted, to: B
            a #lt; b#59; **c** => on: a < b; c, to: B
            at 10:30 %% a comment => on: 'at 10:30', to: B
            after 5s => on: after 5s, to: B
            no => on: 'no', to: B
            POST /orders/pay => on: POST /orders/pay, to: B
            go<br>/run => on: go, do: run, to: B
            /run => on: to B, do: run, to: B
            press [Enter] twice => on: 'press [Enter] twice', to: B
            go [a] [b] / run => on: go, if: a() && b(), do: run, to: B
            go; => on: go, to: B
            go; then stop => on: go; then stop, to: B
            50%% off => on: 50%% off, to: B
            ticket # 7 => on: 'ticket # 7', to: B
            """)
    void splitsALabel(String label, String keys) {
        assertThat(mermaid("[*] --> A\nA --> B : " + label).transitions()).containsExactly("{from: A, " + keys + "}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[*] --> A; A --> B : go; B-->C : stop;",
                "state A;\n[*] --> A # a comment\nA --> B : go %% a comment\nB%%a comment\nB --> C : stop"
            })
    void endsAStatementAtASemicolonOrAComment(String statements) {
        assertThat(mermaid(statements)).isEqualTo(mermaid("[*] --> A\nA --> B : go\nB --> C : stop"));
    }

    @Test
    void readsAnAliasOfSeveralLinesWithTheMarksOfComments() {
        assertThat(mermaid("state \"Shelf # 1\n50 %% full\" as A").body())
                .isEqualTo("states:\n  A: {description: 'Shelf # 1 50 %% full'}\n");
    }

    @Test
    void declaresAStateWhoseNameHasSpaces() {
        Imports imported = mermaid("[*] --> In Use\nstate In Use { state Warm }");

        assertThat(imported.body()).isEqualTo("states:\n  In Use:\n    states:\n      Warm:\n");
        assertThat(imported.remarks()).hasSize(2).allMatch(remark -> remark.endsWith("the name of one state"));
    }

    @Test
    void renamesAStateThatWouldMeanEveryState() {
        Imports imported = mermaid("[*] --> A\n* --> A : reset");

        assertThat(imported.transitions()).containsExactly("{from: Any, on: reset, to: A}");
        assertThat(imported.remarks()).singleElement().asString().startsWith("3: '*' is the state 'Any'");
    }

    @Test
    void saysThatItReadsADiagramAsADrawing() {
        assertThat(mermaid("[*] --> s0\nstate \"One\" as s0\ns0 --> s0 : a, b").remarks())
                .singleElement()
                .asString()
                .startsWith("1: this is read as the output of 'fsm draw'");
    }

    @Test
    void readsOnAfterARuleInANote() {
        assertThat(mermaid("[*] --> A\nnote left of A\n----\nend note\nA --> B : go")
                        .transitions())
                .containsExactly("{from: A, on: go, to: B}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"A -->|go| B", "---", "state \"Open as A"})
    void refusesALineThatMermaidWouldNotDrawAsMeant(String line) {
        assertThat(mermaid("[*] --> A\n" + line).errorLines())
                .singleElement()
                .asString()
                .startsWith("3: syntax: ");
    }

    @Test
    void nestsStatesAndRegions() {
        Imports imported = mermaid("""
                [*] --> On
                On --> Off : halt
                state On {
                  direction LR
                  [*] --> Dim
                  Dim --> Bright : up
                  --
                  state Fan { [*] --> Slow }
                }
                """);

        assertThat(imported.body()).startsWith("""
                states:
                  'On':
                    parallel: true
                    states:
                      On.Region1:
                        states:
                          Dim:
                          Bright:
                      Fan:
                        states:
                          Slow:
                  'Off':
                """);
    }

    @Test
    void keepsAStateInTheBlockThatStartsInIt() {
        Imports imported =
                mermaid("[*] --> A\nstate A {\n[*] --> a\na --> b : over\n}\nstate B {\n[*] --> b\nb --> a : back\n}");

        assertThat(imported.body()).startsWith("states:\n  A:\n    states:\n      a:\n  B:\n    states:\n      b:\n");
    }

    @Test
    void decidesAtOnceAtAChoiceAndTriesElseLast() {
        Imports imported =
                mermaid("state c <<choice>>\n[*] --> A\nA --> c : rate\nc --> Low : [else]\nc --> High : [good]");

        assertThat(imported.transitions())
                .containsExactly(
                        "{from: A, on: rate, to: c}",
                        "{from: c, always: true, if: good(), to: High}",
                        "{from: c, always: true, to: Low}");
    }

    @Test
    void waitsAtAChoiceWhoseArrowsHaveEvents() {
        Imports imported = mermaid("state c <<choice>>\n[*] --> c\nc --> A : accept\nc --> B : reject");

        assertThat(imported.transitions())
                .containsExactly("{from: c, on: accept, to: A}", "{from: c, on: reject, to: B}");
        assertThat(imported.remarks()).singleElement().asString().startsWith("4: 'c' waits for the events");
    }

    @Test
    void runsTheBranchesOfAForkTogetherAndJoinsThem() {
        var order = mermaid("""
                state split <<fork>>
                state meet <<join>>
                [*] --> split
                split --> Pack
                split --> Bill
                Pack --> Label : packed
                Label --> meet : labelled
                Bill --> meet : billed
                Bill --> Canceled : declined
                meet --> Shipped
                Shipped --> [*]
                Canceled --> [*]
                """).start();

        assertThat(order.states()).containsExactly("Pack", "Bill");
        order.fire("billed").orThrow();
        order.fire("packed").orThrow();
        assertThat(order.states()).containsExactly("Label", "Bill.Branch.Done");
        order.fire("labelled").orThrow();
        assertThat(order.state()).isEqualTo("Shipped");
    }

    @Test
    void leavesAllBranchesOnAnArrowThatCannotReachTheJoin() {
        var order = mermaid("state f <<fork>>\nstate j <<join>>\n[*] --> f\nf --> A\nf --> B\n"
                        + "A --> j\nB --> j\nB --> Lost : fail\nLost --> [*]")
                .start();

        order.fire("fail").orThrow();

        assertThat(order.isDone()).isTrue();
    }

    @Test
    void keepsTheEventOfAnArrowToTheEnd() {
        assertThat(mermaid("[*] --> End\nEnd --> [*] : close").body())
                .isEqualTo(
                        "states:\n  End:\n  End2: {final: true}\ntransitions:\n  - {from: End, on: close, to: End2}\n");
    }

    @Test
    void endsAStateWhenItsContentsHaveEnded() {
        var job = mermaid("[*] --> Job\nstate Job {\n[*] --> Busy\nBusy --> Over : stop\nOver --> [*]\n}\nJob --> [*]")
                .start();

        job.fire("stop").orThrow();

        assertThat(job.isDone()).isTrue();
    }

    @Test
    void letsJavaChooseBetweenArrowsWithOneLabel() {
        Imports imported = mermaid("[*] --> A\nA --> B : go\nA --> C : go\nA --> C : go");

        assertThat(imported.transitions())
                .containsExactly("{from: A, on: go, if: goesToB(), to: B}", "{from: A, on: go, to: C}");
        assertThat(imported.remarks())
                .containsExactly(
                        "3: nothing tells this arrow from the one on line 4, so it has the Java guard goesToB()",
                        "5: this arrow repeats an earlier one, and is left out");
    }

    @Test
    void leavesOutAnArrowThatCanNeverBeTaken() {
        Imports imported = mermaid("[*] --> A\nA --> B : go [ok]\nA --> C : go [!ok]\nA --> D : go");

        assertThat(imported.transitions()).hasSize(2);
        assertThat(imported.remarks()).singleElement().asString().startsWith("5: this arrow is left out");
    }

    @Test
    void breaksALoopOfChoicesWithAnEvent() {
        Imports imported = mermaid("state a <<choice>>\nstate b <<choice>>\n[*] --> a\na --> b\nb --> a");

        assertThat(imported.transitions())
                .containsExactly("{from: a, on: to b, to: b}", "{from: b, always: true, to: a}");
        assertThat(imported.remarks())
                .singleElement()
                .asString()
                .startsWith("5: this arrow waits for the event 'to b'");
    }

    @Test
    void listsWhatHasNoEquivalentWithItsLine() {
        Imports imported = mermaid("""
                classDef hot fill:#f00
                [*] --> A:::hot : power on
                note right of A
                  A --> B is not an arrow here
                end note
                accDescr {
                  A long description
                }
                note "floating" as N
                """);

        assertThat(imported.body()).isEqualTo("states:\n  A: {description: A --> B is not an arrow here}\n");
        assertThat(imported.remarks())
                .containsExactly(
                        "2: styling and layout are left out (lines 2-3)",
                        "3: the label 'power on' is left out, because a start waits for no event",
                        "4: the note on 'A' is kept only as its description",
                        "10: a note that is on no state is left out");
    }

    @Test
    void doesNotTakeAnotherDiagramWithNumberedStatesForADrawing() {
        Imports imported = mermaid(
                "[*] --> s0\nstate \"Outer\" as s0 {\nstate \"One\" as s1\nstate \"Two\" as s2\n}\ns1 --> s2 : a, b");

        assertThat(imported.yaml()).doesNotContain("parallel").contains("on: 'a, b'");
    }

    @Test
    void reportsEveryLineThatItCannotRead() {
        assertThat(mermaid("A -> B\nA -->\nA --> B --> C\n}\nstate D {\nnote left of A")
                        .errorLines())
                .containsExactly(
                        "2: syntax: this line is not part of a state diagram",
                        "3: syntax: this line is not part of a state diagram",
                        "4: syntax: this line is not part of a state diagram",
                        "5: syntax: no block is open here",
                        "6: syntax: this block is never closed",
                        "7: syntax: this note is never closed");
    }
}
