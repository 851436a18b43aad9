package dev.detent.internal.diagram;

import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.diagnostic.SourceText;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognizes the Mermaid and PlantUML diagrams that are not state diagrams, so that a message can name their kind. */
final class OtherDiagrams {
    /** A kind of diagram, with the pattern of a line that shows it. */
    private record Kind(String noun, Pattern line) {
        Kind(String noun, String line) {
            this(noun, Pattern.compile("(?m)^[\\h>]*+(" + line + ")"));
        }
    }

    private static final List<Kind> MERMAID = List.of(
            new Kind("a Mermaid flowchart", "flowchart\\h*+$|(?:flowchart|graph)\\h++(?:T[BD]|BT|LR|RL)\\b"),
            new Kind("a Mermaid sequence diagram", "sequenceDiagram\\b"),
            new Kind("a Mermaid class diagram", "classDiagram\\b"),
            new Kind("a Mermaid entity relationship diagram", "erDiagram\\b"),
            new Kind("a Mermaid chart", "(?:gantt|journey|mindmap|timeline|gitGraph|pie(?: title .*+)?+)\\h*+$"));

    /** The first of these that matches applies, because most kinds can have the arrows of a sequence diagram. */
    private static final List<Kind> PLANTUML = List.of(
            new Kind("a PlantUML class diagram", "(?:abstract|class|enum)\\h++[\\p{L}\"]"),
            new Kind("a PlantUML activity diagram", "start\\h*+$|\\(\\*\\)|:.*;\\h*+$"),
            new Kind("a PlantUML use case diagram", "usecase\\h"),
            new Kind("a PlantUML component diagram", "component\\h|\\[\\p{L}"),
            new Kind("a PlantUML sequence diagram", "participant\\h|[\\p{L}\\p{N}_]++\\h*+-++>"));

    private OtherDiagrams() {}

    /** Returns whether a text that has no state diagram has one of another kind, and reports that if so. */
    static boolean reportIfAny(SourceText source, Findings findings) {
        boolean isPlantUml = DiagramFormat.PLANTUML.startIn(source.text()) >= 0;
        for (Kind kind : isPlantUml ? PLANTUML : MERMAID) {
            Matcher line = kind.line().matcher(source.text());
            if (line.find()) {
                findings.add(
                        DiagnosticCode.UNSUPPORTED,
                        SourceSpan.at(source, line.start(1)),
                        "this is " + kind.noun() + ", not a state diagram or a workflow",
                        "fsm import reads only state diagrams, and such a diagram "
                                + (isPlantUml ? "has '[*]' or 'state'" : "begins with 'stateDiagram-v2'"));
                return true;
            }
        }
        return false;
    }
}
