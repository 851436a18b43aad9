package dev.detent.internal.scxml;

import dev.detent.internal.assembly.FrontEnd;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.input.ReadingBudget;
import dev.detent.internal.input.TextInput;
import java.io.UncheckedIOException;
import java.util.Optional;

/** A workflow in SCXML. */
public final class ScxmlSource implements FrontEnd {
    private final TextInput input;

    public ScxmlSource(TextInput input) {
        this.input = input;
    }

    /** @throws UncheckedIOException if the source cannot be opened */
    @Override
    public Optional<Definition> read(Limits limits, Findings findings) {
        return ReadingBudget.within(
                limits,
                findings,
                quota -> input.bytes(limits, findings)
                        .flatMap(bytes -> XmlTree.parse(input, bytes, quota, findings))
                        .map(root -> SupportedElements.checked(root, findings))
                        .flatMap(root -> ChartReader.read(root, input.stem(), quota, findings)));
    }
}
