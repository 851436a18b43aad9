package dev.detent.internal.scxml;

import dev.detent.internal.assembly.FrontEnd;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.input.Input;
import dev.detent.internal.input.Quota;
import dev.detent.internal.model.Definition;
import java.io.UncheckedIOException;
import java.util.Optional;

/** A workflow in SCXML. */
public final class ScxmlSource implements FrontEnd {
    private final Input input;

    public ScxmlSource(Input input) {
        this.input = input;
    }

    /** @throws UncheckedIOException if the source cannot be opened */
    @Override
    public Optional<Definition> read(Limits limits, Findings findings) {
        return Quota.within(
                limits,
                findings,
                quota -> input.bytes(limits, findings)
                        .flatMap(bytes -> XmlTree.parse(input, bytes, quota, findings))
                        .map(root -> Vocabulary.checked(root, findings))
                        .flatMap(root -> ChartReader.read(root, input.stem(), quota, findings)));
    }
}
