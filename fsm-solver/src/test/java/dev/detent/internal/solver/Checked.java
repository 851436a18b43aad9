package dev.detent.internal.solver;

import dev.detent.Diagnostic;
import dev.detent.RuleVerdict;
import dev.detent.internal.assembly.UnlinkedWorkflow;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.format.Formats;
import dev.detent.internal.input.TextInput;
import dev.detent.internal.yaml.YamlSource;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A workflow as {@code fsm check} sees it. */
record Checked(UnlinkedWorkflow workflow) {
    static Checked of(String yaml) {
        return of(yaml, Limits.DEFAULT);
    }

    static Checked of(String yaml, Limits limits) {
        return new Checked(UnlinkedWorkflow.load(
                new YamlSource(TextInput.text(yaml)), limits, Set.of(UnlinkedWorkflow.Pass.PROVE)));
    }

    static Checked of(Path file) {
        return new Checked(
                UnlinkedWorkflow.load(Formats.readerOf(file), Limits.DEFAULT, Set.of(UnlinkedWorkflow.Pass.PROVE)));
    }

    /** Returns the codes of the errors and the warnings. */
    List<String> codes() {
        return workflow.diagnostics().stream()
                .filter(found -> found.severity() != Diagnostic.Severity.NOTE)
                .map(Diagnostic::code)
                .toList();
    }

    Optional<Diagnostic> finding(String code) {
        return workflow.diagnostics().stream()
                .filter(found -> found.code().equals(code))
                .findFirst();
    }

    boolean has(String code) {
        return finding(code).isPresent();
    }

    RuleVerdict verdict(String rule) {
        return workflow.verdicts().get(rule);
    }
}
