package dev.detent.internal.format;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.assembly.FrontEnd;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.input.TextInput;
import java.util.List;
import java.util.Optional;

/** A workflow in a file or a resource, whose child workflows are the files beside it. */
record WorkflowInFolder(TextInput input, FrontEnd reader) implements FrontEnd {
    private static final List<String> EXTENSIONS = List.of(".yaml", ".yml", ".scxml");

    @Override
    public Optional<Definition> read(Limits limits, Findings findings) {
        return reader.read(limits, findings);
    }

    @Override
    public Optional<FrontEnd> sibling(Name workflow, Findings findings) {
        String name = workflow.text();
        List<String> fileNames = EXTENSIONS.stream().anyMatch(name::endsWith)
                ? List.of(name)
                : EXTENSIONS.stream().map(name::concat).toList();
        List<TextInput> found =
                fileNames.stream().flatMap(file -> input.sibling(file).stream()).toList();
        if (name.contains("/") || name.contains("\\")) {
            findings.add(
                    DiagnosticCode.UNKNOWN_WORKFLOW,
                    workflow.place(),
                    "a child workflow is named without a folder, and this is " + quote(name),
                    "put its file beside this one; or, in Java, give the compiled child with .child(workflow)");
        } else if (found.isEmpty()) {
            findings.add(
                    DiagnosticCode.UNKNOWN_WORKFLOW,
                    workflow.place(),
                    "the child workflow " + quote(name) + " is missing: there is no file " + quote(fileNames.get(0))
                            + " beside this one",
                    "put that file in the same folder; or, in Java, give the compiled child with .child(workflow)");
        } else if (found.size() > 1) {
            findings.add(
                    DiagnosticCode.UNKNOWN_WORKFLOW,
                    workflow.place(),
                    "the child workflow " + quote(name) + " could be in "
                            + MessageText.list(
                                    found.stream().map(TextInput::name).toList()),
                    "write the file's name with its extension");
        }
        return found.size() == 1 ? Optional.of(Formats.readerOf(found.get(0))) : Optional.empty();
    }
}
