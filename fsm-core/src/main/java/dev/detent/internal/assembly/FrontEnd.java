package dev.detent.internal.assembly;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import java.util.Optional;

/** A source of a workflow's definition, such as a YAML text or calls to the builder. */
@FunctionalInterface
public interface FrontEnd {
    /** Returns as much of the definition as can be read. Returns empty only after reporting an error. */
    Optional<Definition> read(Limits limits, Findings findings);

    /** Returns the source of the workflow of this name that lies beside this one, or empty after reporting its lack. */
    default Optional<FrontEnd> sibling(Name workflow, Findings findings) {
        findings.add(
                DiagnosticCode.UNKNOWN_WORKFLOW,
                workflow.place(),
                "the child workflow " + quote(workflow.text()) + " was not given, and its parent is not in a file",
                "compile the child, and give it to its parent with .child(workflow)");
        return Optional.empty();
    }
}
