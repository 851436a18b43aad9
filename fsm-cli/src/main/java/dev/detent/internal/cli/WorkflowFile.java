package dev.detent.internal.cli;

import dev.detent.Diagnostic;
import dev.detent.Minimization;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.compile.Compiler;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.format.Formats;
import dev.detent.internal.input.TextInput;
import dev.detent.internal.verify.rules.Prover;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A workflow's file, read and compiled as far as its errors allow. Guards and actions are not linked to Java.
 *
 * @param definition the workflow as it was written, or empty if no definition could be read from the file
 */
record WorkflowFile(
        Path path, Optional<Definition> definition, Optional<Compilation> compilation, List<Diagnostic> diagnostics) {
    /**
     * Reads and compiles a file without proving its rules, so that a workflow which breaks a rule can still be run,
     * drawn and compared.
     */
    static WorkflowFile load(Path path, Limits limits) {
        return load(path, limits, UnaryOperator.identity(), false);
    }

    /** Reads a file, applies {@code change} to the definition, compiles the result and proves its rules. */
    static WorkflowFile prove(Path path, Limits limits, UnaryOperator<Definition> change) {
        return load(path, limits, change, true);
    }

    private static WorkflowFile load(Path path, Limits limits, UnaryOperator<Definition> change, boolean prove) {
        Findings findings = new Findings();
        Optional<Definition> definition = Formats.readerOf(TextInput.file(path)).read(limits, findings);
        Optional<Compilation> compilation = definition
                .flatMap(written -> Compiler.compile(change.apply(written), limits, findings))
                .flatMap(compiled -> prove ? Prover.prove(compiled, limits, findings) : Optional.of(compiled));
        return new WorkflowFile(path, definition, compilation, findings.list());
    }

    long count(Diagnostic.Severity severity) {
        return diagnostics.stream()
                .filter(diagnostic -> diagnostic.severity() == severity)
                .count();
    }

    /**
     * Prints the errors and warnings on standard error, and returns the compilation if there is one. This method is for
     * subcommands whose result is not the diagnostics themselves.
     */
    Optional<Compilation> compiledOrReported(Terminal terminal) {
        terminal.report(diagnostics.stream()
                .filter(diagnostic -> diagnostic.severity() != Diagnostic.Severity.NOTE)
                .toList());
        return compilation;
    }

    /**
     * Adds the numbers of states and the groups of redundant states to the object. If the workflow has errors, only the
     * number of declared states can be known.
     */
    JsonObject withSizes(JsonObject object) {
        Optional<Minimization> sizes = compilation.map(Compilation::minimization);
        JsonObject states = new JsonObject()
                .with(
                        "declared",
                        definition.map(written -> written.allStates().size()).orElse(null))
                .with("deterministic", sizes.map(Minimization::deterministic).orElse(null))
                .with("minimal", sizes.map(Minimization::minimal).orElse(null))
                .with("table", sizes.map(Minimization::table).orElse(null));
        return object.with("states", states)
                .with("redundant", sizes.map(Minimization::redundant).orElse(List.of()));
    }

    JsonObject json() {
        return new JsonObject().with("file", path.toString());
    }
}
