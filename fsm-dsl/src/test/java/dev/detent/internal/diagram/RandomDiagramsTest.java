package dev.detent.internal.diagram;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Diagnostic;
import dev.detent.internal.assembly.UnlinkedWorkflow;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.input.TextInput;
import dev.detent.internal.yaml.YamlSource;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Imports diagrams that follow the grammar and no other rule: any arrow may link any two vertices. */
class RandomDiagramsTest {
    private static final int COUNT = Integer.getInteger("detent.workflowCount", 150);
    private static final List<String> KINDS = List.of(
            "choice", "fork", "fork", "join", "join", "end", "start", "history", "history*", "entryPoint", "exitPoint");
    private static final List<String> UML_KINDS = List.of(
            "initial",
            "initial",
            "choice",
            "junction",
            "fork",
            "join",
            "shallowHistory",
            "deepHistory",
            "entryPoint",
            "exitPoint",
            "terminate");
    private static final List<String> LABELS = List.of(
            "", "", "", "", " : a", " : b", " : a [g]", " : [g]", " : [!g]", " : [else]", " : [n > 1] / x", " : / y");
    private static final List<String> BEHAVIOURS =
            List.of("entry / x", "do / work", "a / defer", "z / defer", "some words");

    @TempDir
    Path folder;

    private SplittableRandom random;
    private int vertexCount;

    @ParameterizedTest
    @ValueSource(strings = {"w.mmd", "w.puml", "w.uml"})
    void givesAWorkflowThatHasNoErrors(String fileName) {
        for (int seed = 0; seed < COUNT; seed++) {
            random = new SplittableRandom(seed);
            vertexCount = 0;
            String text = fileName.equals("w.uml")
                    ? model()
                    : (fileName.equals("w.mmd") ? "stateDiagram-v2\n" : "@startuml\n") + "state Kept\n" + statements(0);

            Imports imported = Imports.of(folder, fileName, text);

            assertThat(imported.errors()).as(text).isEmpty();
            UnlinkedWorkflow workflow = UnlinkedWorkflow.load(
                    new YamlSource(TextInput.text(imported.yaml())),
                    Limits.DEFAULT,
                    Set.of(UnlinkedWorkflow.Pass.PROVE));
            assertThat(workflow.diagnostics())
                    .as(text + imported.yaml())
                    .noneMatch(found -> found.severity() == Diagnostic.Severity.ERROR);
        }
    }

    private String any(List<String> items) {
        return items.get(random.nextInt(items.size()));
    }

    private String statements(int depth) {
        StringBuilder text = new StringBuilder();
        for (int left = 1 + random.nextInt(depth == 0 ? 16 : 7); left > 0; left--) {
            text.append(
                            switch (random.nextInt(12)) {
                                case 0, 1 -> depth < 2 ? "state " + id() + " {\n" + statements(depth + 1) + "}" : "";
                                case 2, 3 -> "state " + id() + " <<" + any(KINDS) + ">>";
                                case 4 -> depth > 0 ? "--" : "";
                                case 5 -> id() + " : " + any(BEHAVIOURS);
                                default -> end() + " --> " + end() + any(LABELS);
                            })
                    .append('\n');
        }
        return text.toString();
    }

    private String id() {
        return "S" + random.nextInt(9);
    }

    private String end() {
        return random.nextInt(4) > 0 ? id() : any(List.of("[*]", "[*]", "[*]", "[H]", id() + "[H*]"));
    }

    private String model() {
        String regions = regions(0);
        StringBuilder transitions = new StringBuilder();
        for (int left = random.nextInt(2 * vertexCount); left > 0; left--) {
            transitions.append("<transition source='v%d' target='v%d' kind='%s'>%s%s</transition>\n"
                    .formatted(
                            random.nextInt(vertexCount),
                            random.nextInt(vertexCount),
                            any(List.of("external", "external", "external", "local", "internal")),
                            any(List.of("", "", "<trigger event='onPay'/>", "<trigger event='timer'/>")),
                            any(List.of("", "", Models.guard("bean", "g"), Models.behaviour("effect", "bean", "x")))));
        }
        return Models.of(regions.replaceFirst("<region>", "<region>" + transitions));
    }

    private String regions(int depth) {
        StringBuilder text = new StringBuilder();
        for (int regions = random.nextInt(3) == 0 ? 2 : 1; regions > 0; regions--) {
            text.append("<region>\n");
            for (int left = 1 + random.nextInt(4); left > 0; left--) {
                int choice = vertexCount == 0 ? 9 : random.nextInt(10);
                text.append("<subvertex xmi:id='v%d' name='%s' "
                        .formatted(vertexCount++, random.nextInt(5) == 0 ? "" : "S" + random.nextInt(30)));
                if (choice < 4) {
                    text.append(
                            choice == 0
                                    ? "xmi:type='uml:FinalState'/>\n"
                                    : "xmi:type='uml:Pseudostate' kind='" + any(UML_KINDS) + "'/>\n");
                } else {
                    text.append("xmi:type='uml:State'>")
                            .append(any(List.of(
                                    "",
                                    "",
                                    "",
                                    Models.behaviour("doActivity", "bean", "work"),
                                    "<deferrableTrigger event='onPay'/>")))
                            .append(choice < 6 && depth < 2 ? regions(depth + 1) : "")
                            .append("</subvertex>\n");
                }
            }
            text.append("</region>\n");
        }
        return text.toString();
    }
}
