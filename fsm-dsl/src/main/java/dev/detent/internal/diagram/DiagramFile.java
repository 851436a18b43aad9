package dev.detent.internal.diagram;

import dev.detent.internal.definition.Definition;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.diagnostic.SourceText;
import dev.detent.internal.input.ReadingBudget;
import dev.detent.internal.input.TextInput;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The state diagrams of one file.
 *
 * <p>Every method must be called within {@link ReadingBudget#within}, with the budget that the file was opened with.
 */
public final class DiagramFile {
    /**
     * One diagram of a file, which has not been read yet.
     *
     * @param title the diagram's own title or the heading above it, which may be empty
     * @param reader adds the diagram's contents to an empty model
     */
    record Candidate(SourceSpan place, String title, Consumer<StateDiagram> reader) {}

    private final String workflowName;
    private final List<Candidate> diagrams;
    private final ReadingBudget budget;

    private DiagramFile(String workflowName, List<Candidate> diagrams, ReadingBudget budget) {
        this.workflowName = workflowName;
        this.diagrams = diagrams;
        this.budget = budget;
    }

    /**
     * Returns a file that has at least one state diagram, or empty after reporting why it has none.
     *
     * @throws java.io.UncheckedIOException if the file cannot be opened
     */
    public static Optional<DiagramFile> open(TextInput input, ReadingBudget budget, Findings findings) {
        return input.bytes(budget.limits(), findings)
                .flatMap(bytes -> find(input, bytes, budget, findings))
                .map(found -> new DiagramFile(input.stem(), found, budget));
    }

    private static Optional<List<Candidate>> find(
            TextInput input, byte[] bytes, ReadingBudget budget, Findings findings) {
        // XML names its own encoding, so a model need not be UTF-8.
        SourceText lenient = decode(input, bytes, new Findings())
                .orElseGet(() -> new SourceText(input.name(), new String(bytes, StandardCharsets.ISO_8859_1)));
        Optional<List<Candidate>> found = DiagramFormat.UML.startIn(lenient.text()) >= 0
                ? XmiTree.parse(lenient, bytes, budget, findings).map(UmlReader::machinesIn)
                : decode(input, bytes, findings).map(source -> DiagramBlocks.in(source, budget));
        if (found.filter(List::isEmpty).isPresent() && !OtherDiagrams.reportIfAny(lenient, findings)) {
            findings.add(
                    DiagnosticCode.SYNTAX,
                    SourceSpan.startOf(lenient),
                    "the file has no state diagram",
                    "a Mermaid one begins with 'stateDiagram-v2', a PlantUML one has '[*]' or 'state', and a UML model"
                            + " has a state machine. YAML and SCXML need no import");
        }
        return found.filter(list -> !list.isEmpty());
    }

    static Optional<SourceText> decode(TextInput input, byte[] bytes, Findings findings) {
        return input.decode(bytes, "save it as UTF-8", findings).map(text -> new SourceText(input.name(), text));
    }

    /** Returns, for each diagram in order, the line on which it begins and its title. */
    public List<String> describeDiagrams() {
        return diagrams.stream()
                .map(diagram ->
                        "line " + diagram.place().line() + (diagram.title().isEmpty() ? "" : ", " + diagram.title()))
                .toList();
    }

    /** Returns a definition that compiles, or empty after reporting why the diagram at this index gives none. */
    public Optional<Definition> read(int index, Remarks remarks, Findings findings) {
        Candidate chosen = diagrams.get(index);
        StateDiagram diagram = new StateDiagram(workflowName, chosen.place(), budget, remarks, findings);
        try {
            chosen.reader().accept(diagram);
            return findings.hasErrors() ? Optional.empty() : DiagramTranslator.translate(diagram);
        } catch (StateDiagram.DiagramTooLargeException reported) {
            return Optional.empty();
        }
    }
}
