package dev.detent.internal.format;

import dev.detent.internal.definition.Definition;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.scxml.ScxmlToYamlTranslator;
import dev.detent.internal.yaml.DefinitionWriter;

/** Writes the text that a store keeps for a version of a workflow, whichever front end the workflow came from. */
public final class DefinitionText {
    private DefinitionText() {}

    /**
     * Returns a definition that has compiled as YAML, or the source of an SCXML definition that YAML cannot express. A
     * failure to write gives a comment that names the failure, because the lack of this text must not keep a store from
     * starting.
     */
    public static String of(Definition definition, Limits limits) {
        try {
            if (!definition.scxml()) {
                return DefinitionWriter.write(definition);
            }
            return ScxmlToYamlTranslator.of(definition, limits, new Findings())
                    .map(DefinitionWriter::write)
                    .orElseGet(() -> definition.name().place().source().text().stripLeading());
        } catch (RuntimeException | StackOverflowError failure) {
            return "# The definition could not be written: " + MessageText.printable(failure.toString()) + "\n";
        }
    }
}
