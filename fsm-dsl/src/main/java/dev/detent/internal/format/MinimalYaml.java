package dev.detent.internal.format;

import dev.detent.internal.assembly.UnlinkedWorkflow;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.compile.MinimalDefinition;
import dev.detent.internal.compile.MinimizationRemarks;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.scxml.ScxmlToYamlTranslator;
import dev.detent.internal.yaml.DefinitionWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The smallest equivalent of a workflow, written as YAML. The result keeps no reference to the compilation.
 *
 * @param changed whether the states differ from those that were written
 * @param remarks a line on each consequence of the change, and a last line with the numbers of states
 */
public record MinimalYaml(String text, boolean changed, List<String> remarks) {

    /** Thrown when no definition has the behaviour of the minimized table. */
    public static final class NotWritableException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private NotWritableException(String message) {
            super(message);
        }
    }

    /**
     * Returns the YAML, or empty after reporting the parts of an SCXML definition that YAML cannot express.
     *
     * @param workflow a workflow that has compiled with {@link UnlinkedWorkflow.Pass#MINIMIZE}
     * @throws NotWritableException if determinizing has moved a {@code set} behind another effect, or if the chart has
     *     no table
     */
    public static Optional<MinimalYaml> of(UnlinkedWorkflow workflow, Limits limits, Findings findings) {
        Definition written = workflow.written().orElseThrow();
        Compilation compilation = workflow.compilation().orElseThrow();
        if (compilation.isUnlisted()) {
            throw new NotWritableException(
                    "the chart has too many configurations to minimize; it runs on bit sets as it is written");
        }
        if (!MinimalDefinition.isWritable(compilation)) {
            throw new NotWritableException(
                    "a nondeterministic workflow with 'set' after other effects cannot be written out;"
                            + " set 'minimize: true' in it instead");
        }
        Definition minimal = MinimalDefinition.of(compilation, written.minimize());
        boolean changed = written.nondeterministic()
                || !compilation.minimization().redundant().isEmpty();
        List<String> remarks = new ArrayList<>(MinimizationRemarks.of(written, compilation));
        remarks.add(written.name().text() + ": "
                + MessageText.count(compilation.table().states().size(), "state")
                + (changed ? " -> " + minimal.allStates().size() : ", and none can be merged"));
        Optional<Definition> form =
                minimal.scxml() ? ScxmlToYamlTranslator.of(minimal, limits, findings) : Optional.of(minimal);
        return form.map(DefinitionWriter::write).map(text -> new MinimalYaml(text, changed, List.copyOf(remarks)));
    }
}
