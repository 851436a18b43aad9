package dev.detent.internal.diagram;

import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.diagnostic.SourceText;
import dev.detent.internal.input.TextInput;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The formats that can be imported. A file's content says which format it has. */
public enum DiagramFormat {
    UML("a Papyrus UML model", "xmlns:uml=", "xmlns:uml="),
    MERMAID("a Mermaid state diagram", "stateDiagram", "(?m)^[\\h>]*+" + DiagramBlocks.MERMAID_HEADER + "$"),
    PLANTUML("a PlantUML diagram", "uml", "(?m)^[\\h>]*+(?:@startuml|(?:```++|~~~++)\\h*+p(?:lant)?+uml)");

    private static final Pattern DIAGRAM_FILE_NAME =
            Pattern.compile("(?i).*\\.(mmd|mermaid|md|markdown|mdx|puml|plantuml|pu|iuml|wsd|uml)");

    private static final Pattern PLANTUML_FILE_NAME = Pattern.compile("(?i).*\\.(?:puml|plantuml|pu|iuml|wsd)");

    private static final Pattern WORKFLOW_TEXT =
            Pattern.compile("(?m)(?:^|[{,])\\h*+[\"']?(?:states|pattern)[\"']?\\h*+:|<(?:\\w++:)?scxml\\b");

    private final String noun;
    private final String keyword;
    private final Pattern beginning;

    DiagramFormat(String noun, String keyword, String beginning) {
        this.noun = noun;
        this.keyword = keyword;
        this.beginning = Pattern.compile(beginning);
    }

    /**
     * Returns whether a file that was given as a workflow is a diagram, and reports that if so. A workflow that quotes
     * a diagram, as in a description, is still a workflow.
     */
    public static boolean reportIfDiagram(TextInput input, byte[] bytes, Findings findings) {
        return DiagramFile.decode(input, bytes, new Findings())
                .map(source -> reportIfDiagram(source, input.stem(), findings))
                .orElse(false);
    }

    private static boolean reportIfDiagram(SourceText source, String stem, Findings findings) {
        String text = source.text();
        boolean isDiagramFile = DIAGRAM_FILE_NAME.matcher(source.name()).matches();
        if (isDiagramFile && !hasStateDiagram(text) && OtherDiagrams.reportIfAny(source, findings)) {
            return true;
        }
        for (DiagramFormat format : values()) {
            int start = format == PLANTUML && isPlantUmlFragment(source) ? 0 : format.startIn(text);
            if (start >= 0 && (isDiagramFile || !WORKFLOW_TEXT.matcher(text).find())) {
                findings.add(
                        DiagnosticCode.UNSUPPORTED,
                        SourceSpan.at(source, start),
                        "this is " + format.noun + ", not a workflow",
                        "write a workflow from it with: fsm import " + MessageText.forShell(source.name()) + " -o "
                                + MessageText.forShell(stem + ".yaml"));
                return true;
            }
        }
        return false;
    }

    /** Returns whether a file that has the ending of a diagram seems to have one that can be imported. */
    public static boolean hasStateDiagram(TextInput input, byte[] bytes) {
        return DiagramFile.decode(input, bytes, new Findings())
                .filter(source -> hasStateDiagram(source.text()))
                .isPresent();
    }

    private static boolean hasStateDiagram(String text) {
        return UML.startIn(text) >= 0
                || MERMAID.startIn(text) >= 0
                || DiagramBlocks.PLANTUML_STATE.matcher(text).find();
    }

    /** Returns whether a file is a PlantUML state diagram that is written to be included, and so has no first line. */
    static boolean isPlantUmlFragment(SourceText source) {
        return PLANTUML_FILE_NAME.matcher(source.name()).matches()
                && PLANTUML.startIn(source.text()) < 0
                && DiagramBlocks.PLANTUML_STATE.matcher(source.text()).find()
                && !WORKFLOW_TEXT.matcher(source.text()).find();
    }

    /** Returns the offset of the first line that shows this format, or -1 if the text has no such line. */
    int startIn(String text) {
        if (!text.contains(keyword) || (this == UML && !text.stripLeading().startsWith("<"))) {
            return -1;
        }
        Matcher found = beginning.matcher(text);
        return found.find() ? found.start() : -1;
    }
}
