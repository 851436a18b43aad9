package dev.detent.internal.diagram;

import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.diagnostic.SourceText;
import dev.detent.internal.input.TextInput;
import java.util.Optional;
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
        Optional<SourceText> source = DiagramFile.decode(input, bytes, new Findings());
        String text = source.map(SourceText::text).orElse("");
        for (DiagramFormat format : values()) {
            // A PlantUML file that is written to be included has no @startuml.
            boolean isFragment = format == PLANTUML
                    && isPlantUmlFile(input.name())
                    && !WORKFLOW_TEXT.matcher(text).find();
            int start = isFragment && format.startIn(text) < 0 ? text.indexOf("[*]") : format.startIn(text);
            if (start >= 0
                    && (DIAGRAM_FILE_NAME.matcher(input.name()).matches()
                            || !WORKFLOW_TEXT.matcher(text).find())) {
                findings.add(
                        DiagnosticCode.UNSUPPORTED,
                        SourceSpan.at(source.orElseThrow(), start),
                        "this is " + format.noun + ", not a workflow",
                        "write a workflow from it with: fsm import " + MessageText.forShell(input.name()) + " -o "
                                + MessageText.forShell(input.stem() + ".yaml"));
                return true;
            }
        }
        return false;
    }

    static boolean isPlantUmlFile(String name) {
        return PLANTUML_FILE_NAME.matcher(name).matches();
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
