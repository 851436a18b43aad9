package dev.detent.internal.diagram;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlantUmlImportTest {
    @TempDir
    Path folder;

    private Imports plantUml(String statements) {
        return Imports.of(folder, "w.puml", "@startuml\n" + statements + "\n@enduml\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "A -> B : go",
                "A--->B:go",
                "A -down-> B : go",
                "A -l-> B : go",
                "A -[#red,dashed]-> B : go",
                "A -up[#blue]-> B : go",
                "B <-- A : go",
                "B <-left- A : go",
                "A x-->o B : go",
                "A #pink --> B #00ff00 : go",
                "A --> B : <b>go</b>",
                "/' a comment '/ A --> B : go",
                "A --> \\\n B : go",
                "\"A\" --> \"B\" : go"
            })
    void readsEachFormOfAnArrow(String arrow) {
        assertThat(plantUml("[*] --> A\n" + arrow).transitions()).containsExactly("{from: A, on: go, to: B}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "state \"Long\\nname\" as A",
                "state A as \"Long name\"",
                "state A : Long name",
                "A : Long name",
                "state A #back:pink;line:red ##[dashed]blue : Long name",
                "state A [[https://example.org]] $tag : Long name",
                "state \"Long name\" as A {\n}"
            })
    void readsEachFormOfADescription(String declaration) {
        assertThat(plantUml(declaration + "\n[*] --> A").body()).isEqualTo("states:\n  A: {description: Long name}\n");
    }

    @Test
    void takesNoArrowFromCommentsStylingOrNotes() {
        Imports imported = plantUml("""
                [*] --> A
                ' A --> Commented
                /'
                A --> InABlock
                '/
                skinparam state {
                  BackgroundColor<<hot>> red
                }
                <style>
                stateDiagram { LineColor red }
                </style>
                A -[hidden]-> A
                legend right
                  A --> InALegend
                endlegend
                note as N
                  A --> InANote
                end note
                N .. A
                !include common.iuml
                """);

        assertThat(imported.body()).isEqualTo("states:\n  A:\n");
        assertThat(imported.remarks())
                .map(remark -> remark.replaceFirst(", because.*", ""))
                .containsExactly(
                        "7: styling and layout are left out (lines 7-13, 20)",
                        "14: 'legend right' is left out",
                        "17: a note that is on no state is left out",
                        "21: '!include common.iuml' is left out");
    }

    @Test
    void readsWhatAStateDoes() {
        Imports imported = plantUml(
                "[*] --> A\nA : entry / lock()\\nexit / unlock()\nA : do / poll\nA : ship / defer\nA : tick / count");

        assertThat(imported.body())
                .isEqualTo("states:\n  A: {entry: lock, exit: unlock, description: tick / count,"
                        + " defer: ship, task: {run: poll}}\n" + "events: ship\n");
        assertThat(imported.remarks())
                .singleElement()
                .asString()
                .startsWith("6: 'tick / count' is kept only as a description");
    }

    @Test
    void listsActionsThatStandUnderAHeading() {
        assertThat(plantUml("[*] --> A\nA : **entry:**\\n*lock the door").remarks())
                .containsExactly("3: 'entry:' is kept only as a description; if it names an action,"
                        + " write 'entry', 'exit' or a transition without 'to'");
    }

    @Test
    void returnsToTheStateThatHistoryRemembers() {
        var player = plantUml("""
                [*] --> Playing
                Playing --> Paused : pause
                state Playing {
                  [*] --> First
                  First --> Second : next
                }
                Paused --> Playing[H] : resume
                """).start();

        List.of("next", "pause", "resume").forEach(event -> player.fire(event).orThrow());

        assertThat(player.state()).isEqualTo("Second");
    }

    @Test
    void putsAStateWhereItIsDeclared() {
        Imports imported = plantUml(
                "[*] --> A\nstate A {\n[*] --> a\na --> B\n}\nstate B begin\nstate b\nend state\nA.a --> B.b : over");

        assertThat(imported.body())
                .startsWith("states:\n  A:\n    states:\n      a:\n  B:\n    states:\n      b:\n")
                .contains("{from: a, on: over, to: b}");
    }

    @Test
    void passesThroughEntryAndExitPoints() {
        var instance = plantUml("""
                state Box {
                  state in <<entryPoint>>
                  [*] --> Usual
                  in --> Special
                  Special --> out <<exitPoint>> : leave
                }
                [*] --> in
                out --> After
                """).start();

        assertThat(instance.state()).isEqualTo("Special");
        instance.fire("leave").orThrow();
        assertThat(instance.state()).isEqualTo("After");
    }

    @Test
    void forksAndJoinsAtBars() {
        var instance = plantUml("[*] --> ==go==\n==go== --> A\n==go== --> B\n"
                        + "A --> ==wait== : a\nB --> ==wait== : b\n==wait== --> [*]")
                .start();

        instance.fire("a").orThrow();
        assertThat(instance.isDone()).isFalse();
        instance.fire("b").orThrow();
        assertThat(instance.isDone()).isTrue();
    }

    @Test
    void runsRegionsAtTheTopLevelTogether() {
        assertThat(plantUml("[*] --> A\nA --> B : a\n||\n[*] --> C\nC --> D : c")
                        .start()
                        .states())
                .containsExactly("A", "C");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Exit: by the back door", "on tick / count", "tick(n)/count", "tick [ready] /count"})
    void keepsAndListsADescriptionThatMayNameAnAction(String text) {
        Imports imported = plantUml("[*] --> A\nA : " + text);

        assertThat(imported.body()).contains("A: {description: ", text);
        assertThat(imported.remarks()).singleElement().asString().startsWith("3: '" + text + "' is kept only");
    }

    @Test
    void takesTheTextOfALinkAsTheLabel() {
        assertThat(plantUml("state A [[help.html {see [1] first}]]\n[*] --> A\nA --> B : [[help.html{tip} go on]]")
                        .transitions())
                .containsExactly("{from: A, on: go on, to: B}");
    }

    @Test
    void findsAStateWithADottedIdByItsLastPart() {
        assertThat(plantUml("state Shop.Open\nstate Shop.Shut\n[*] --> Open\nOpen --> Shut : lock")
                        .body())
                .isEqualTo("states:\n  Shop.Open:\n  Shop.Shut:\ntransitions:\n"
                        + "  - {from: Shop.Open, on: lock, to: Shop.Shut}\n");
    }

    @Test
    void listsTheTextOfAStart() {
        assertThat(plantUml("state \"Power on\" as Begin <<start>>\nBegin --> A")
                        .remarks())
                .containsExactly("2: the start 'Begin' is no state, so its text is left out");
    }

    @Test
    void describesAStateThatIsNamedNote() {
        assertThat(plantUml("[*] --> Note\nNote --> B : go\nNote : a draft").body())
                .startsWith("states:\n  Note: {description: a draft}\n  B:\n");
    }

    @Test
    void skipsDataThatHasABraceInAString() {
        assertThat(plantUml("[*] --> A\njson J {\n\"end\": \"}\"\n}").body()).isEqualTo("states:\n  A:\n");
    }

    @Test
    void reportsALineThatItCannotRead() {
        assertThat(plantUml("[*] --> A\nA --> two words").errorLines())
                .containsExactly("3: syntax: this line is not part of a state diagram");
    }
}
