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
    /** Returns the errors, the warnings and the notes, in the order of the definition's text. */
    List<Diagnostic> diagnostics();

    /** Returns each rule's verdict by the rule's name. The map is empty if the definition does not compile. */
    Map<String, RuleVerdict> verdicts();
}
