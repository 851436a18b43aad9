package dev.detent;

import java.util.List;
import java.util.Map;

/**
 * What the checks and the proofs have found in a definition.
 *
 * <pre>{@code
 * CheckReport report = Workflows.load(path).checkDefinition();
 * report.verdicts().forEach((rule, verdict) -> System.out.println(rule + ": " + verdict));
 * }</pre>
 */
public interface CheckReport {
    /** What is known of a rule once it has been checked. */
    enum Verdict {
        /** No run breaks the rule. */
        PROVEN,
        /** A run breaks the rule, and a diagnostic has that run. */
        VIOLATED,
        /** Neither a proof nor a run that breaks the rule was found. */
        UNPROVEN
    }

    /** Returns the errors, the warnings and the notes, in the order of the definition's text. */
    List<Diagnostic> diagnostics();

    /** Returns each rule's verdict by the rule's name. The map is empty if the definition does not compile. */
    Map<String, Verdict> verdicts();
}
