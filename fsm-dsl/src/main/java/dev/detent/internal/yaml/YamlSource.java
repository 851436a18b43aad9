package dev.detent.internal.yaml;

import dev.detent.internal.assembly.FrontEnd;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.SourceText;
import dev.detent.internal.input.ReadingBudget;
import dev.detent.internal.input.TextInput;
import dev.detent.internal.syntax.CompiledGrammar;
import java.io.UncheckedIOException;
import java.util.Optional;

/** Reads the definition of a workflow, or a grammar, from YAML. */
public final class YamlSource implements FrontEnd {
    private final TextInput input;

    public YamlSource(TextInput input) {
        this.input = input;
    }

    /**
     * Returns the definition, or empty after reporting why the source cannot be read as one.
     *
     * @throws UncheckedIOException if the source cannot be opened
     */
    @Override
    public Optional<Definition> read(Limits limits, Findings findings) {
        return ReadingBudget.within(
                limits,
                findings,
                budget -> tree(FileKind.WORKFLOW, budget, findings)
                        .flatMap(root -> DefinitionReader.read(root, input.stem(), budget, findings)));
    }

    /**
     * Reads the source as a grammar, and builds the grammar's tables. Returns empty after reporting any errors.
     *
     * @throws UncheckedIOException if the source cannot be opened
     */
    public Optional<CompiledGrammar> readGrammar(Limits limits, Findings findings) {
        return ReadingBudget.within(
                limits,
                findings,
                budget -> tree(FileKind.GRAMMAR, budget, findings)
                        .flatMap(root -> GrammarReader.read(root, budget, findings)));
    }

    /**
     * Returns false only if the source is clearly something other than a workflow.
     *
     * @throws UncheckedIOException if the source cannot be opened
     */
    public boolean mayBeWorkflow(Limits limits) {
        Findings unused = new Findings();
        return input.bytes(limits, unused)
                .flatMap(bytes -> decode(bytes, FileKind.WORKFLOW, limits, unused))
                .map(source -> YamlRecognizer.mayBeWorkflow(source.text()))
                .orElse(true);
    }

    private Optional<YamlNode> tree(FileKind kind, ReadingBudget budget, Findings findings) {
        return input.bytes(budget.limits(), findings)
                .flatMap(bytes -> decode(bytes, kind, budget.limits(), findings))
                .flatMap(source -> YamlDocument.parse(source, kind, budget, findings));
    }

    private Optional<SourceText> decode(byte[] bytes, FileKind kind, Limits limits, Findings findings) {
        return input.decode(bytes, "a " + kind.noun() + " is a YAML file, saved as UTF-8", findings)
                .map(text -> input.source(text, limits));
    }
}
