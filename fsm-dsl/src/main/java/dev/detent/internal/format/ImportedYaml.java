package dev.detent.internal.format;

import dev.detent.Diagnostic;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.diagnostic.SourceText;
import dev.detent.internal.diagram.DiagramFile;
import dev.detent.internal.diagram.Remarks;
import dev.detent.internal.input.ReadingBudget;
import dev.detent.internal.input.TextInput;
import dev.detent.internal.yaml.DefinitionWriter;
import dev.detent.internal.yaml.YamlSource;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;

/**
 * A workflow that was written from a diagram, and that loads.
 *
 * @param remarks what had no equivalent in the workflow, in the order of the diagram's lines
 */
public record ImportedYaml(String text, List<ImportedYaml.Remark> remarks) {
    /** One thing that has no equivalent, with its line in the diagram's file. */
    public record Remark(int line, String message) {}

    /**
     * Returns the YAML for one diagram of a file, or empty after reporting why there is none.
     *
     * @param choice is given a description of each diagram in the file, and returns the index of the one to import
     * @throws java.io.UncheckedIOException if the file cannot be opened
     */
    public static Optional<ImportedYaml> of(
            Path file, ToIntFunction<List<String>> choice, Limits limits, Findings findings) {
        Remarks remarks = new Remarks();
        return ReadingBudget.within(
                        limits,
                        findings,
                        budget -> DiagramFile.open(TextInput.file(file), budget, findings)
                                .flatMap(diagrams -> diagrams.read(
                                        choice.applyAsInt(diagrams.describeDiagrams()), remarks, findings)))
                .map(ImportedYaml::write)
                .filter(text -> isReadable(text, file, limits, findings))
                .map(text -> new ImportedYaml(text, remarks.list(Remark::new)));
    }

    /**
     * Writes the definition without a list of the events that its transitions name, as such a list hides misspelt ones.
     */
    private static String write(Definition definition) {
        return DefinitionWriter.write(
                definition.events() == null
                        ? definition.toBuilder().events(List.of()).build()
                        : definition);
    }

    /** Returns whether the text is within the limits of YAML, which count more than those of a diagram. */
    private static boolean isReadable(String yaml, Path file, Limits limits, Findings findings) {
        Findings own = new Findings();
        new YamlSource(TextInput.text(yaml)).read(limits, own);
        SourceSpan place = new SourceSpan(new SourceText(file.toString(), ""), 1, 1, 1);
        own.kept().stream()
                .filter(finding -> finding.severity() == Diagnostic.Severity.ERROR)
                .forEach(error -> findings.add(
                        error.kind(), place, "the result would not load: " + error.message(), error.help()));
        return !own.hasErrors();
    }
}
