package dev.detent.internal.format;

import dev.detent.internal.assembly.FrontEnd;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagram.DiagramFormat;
import dev.detent.internal.input.TextInput;
import java.util.Optional;
import java.util.function.Function;

/** Reads a text as a workflow, unless the text is a diagram that has to be imported first. */
record WorkflowText(TextInput input, Function<TextInput, FrontEnd> reader) implements FrontEnd {
    @Override
    public Optional<Definition> read(Limits limits, Findings findings) {
        return unlessDiagram(input, limits, findings)
                .flatMap(text -> reader.apply(text).read(limits, findings));
    }

    /** Returns the input, or empty after reporting that it is a diagram. It is opened once, as it may be a pipe. */
    static Optional<TextInput> unlessDiagram(TextInput input, Limits limits, Findings findings) {
        return input.bytes(limits, findings)
                .filter(bytes -> !DiagramFormat.reportIfDiagram(input, bytes, findings))
                .map(input::withContent);
    }
}
