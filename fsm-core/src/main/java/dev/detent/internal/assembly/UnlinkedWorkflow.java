package dev.detent.internal.assembly;

import dev.detent.CheckReport;
import dev.detent.Diagnostic;
import dev.detent.InvalidWorkflowException;
import dev.detent.RuleVerdict;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.compile.Compiler;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.model.DeclaredWorkflow;
import dev.detent.internal.verify.checks.Verifier;
import dev.detent.model.WorkflowModel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A workflow that has been read and compiled as far as its errors allow, with no Java behind its names.
 *
 * @param written the definition as it was written, or empty if none could be read
 * @param compilation the result of compiling, or empty if there are errors
 * @param verdicts the verdict of each rule by name, if the rules have been checked
 */
public record UnlinkedWorkflow(
        Optional<Definition> written,
        Optional<Compilation> compilation,
        List<Diagnostic> diagnostics,
        Map<String, RuleVerdict> verdicts)
        implements CheckReport {

    /** What loading does in addition to compiling. */
    public enum Pass {
        /** Merges redundant states, whether or not the definition asks for that. */
        MINIMIZE,
        /** Proves the rules. Without this pass, a workflow that breaks a rule can still be run, drawn and compared. */
        PROVE
    }

    public static UnlinkedWorkflow load(FrontEnd frontEnd, Limits limits, Set<Pass> passes) {
        return load(frontEnd, Map.of(), limits, passes);
    }

    /** Loads a workflow some of whose children were given in Java. */
    static UnlinkedWorkflow load(FrontEnd frontEnd, Map<String, Compilation> given, Limits limits, Set<Pass> passes) {
        ChildLoader<Compilation> children = new ChildLoader<>(
                given,
                Compilation::asChild,
                (file, loader, found) ->
                        file.read(limits, found).flatMap(child -> compile(child, file, loader, limits, found)));
        Findings findings = new Findings();
        Optional<Definition> written = frontEnd.read(limits, findings);
        Optional<Compilation> compilation = written.map(
                        definition -> passes.contains(Pass.MINIMIZE) ? definition.minimized() : definition)
                .flatMap(definition -> compile(definition, frontEnd, children, limits, findings));
        Verifier.Result verified = compilation
                .filter(compiled -> passes.contains(Pass.PROVE))
                .map(compiled -> Verifier.verify(compiled, limits, Verifier.Depth.BUILD, findings))
                .orElse(new Verifier.Result(compilation, Map.of()));
        return new UnlinkedWorkflow(written, verified.compilation(), findings.list(), verified.verdicts());
    }

    private static Optional<Compilation> compile(
            Definition definition, FrontEnd source, ChildLoader<Compilation> loader, Limits limits, Findings findings) {
        return Compiler.compile(
                definition, loader.described(loader.childrenOf(definition, source, findings)), limits, findings);
    }

    /** Returns the number of states that were written, which may be known even if the definition has errors. */
    public Optional<Integer> declaredStates() {
        return written.map(definition -> definition.allStates().size());
    }

    /**
     * Builds the workflow's model.
     *
     * @throws InvalidWorkflowException if there are errors
     */
    public WorkflowModel model() {
        return DeclaredWorkflow.of(compiled());
    }

    Compilation compiled() {
        return compilation.orElseThrow(() -> new InvalidWorkflowException(diagnostics));
    }
}
