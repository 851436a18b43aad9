package dev.detent.internal.scxml;

import dev.detent.internal.assembly.FrontEnd;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.input.ReadingBudget;
import dev.detent.internal.input.TextInput;
import java.io.UncheckedIOException;
import java.util.Optional;

/** Reads the definition of a workflow from SCXML. */
public final class ScxmlSource implements FrontEnd {
    private final TextInput input;

    public ScxmlSource(TextInput input) {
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
                budget -> input.bytes(limits, findings)
                        .flatMap(bytes -> XmlTree.parse(input, bytes, budget, findings)
                                .map(root -> SupportedElements.checked(root, findings))
                                .flatMap(root -> ChartReader.read(
                                        root, input.stem(), new InlineData(bytes), budget, findings))));
    }
}
