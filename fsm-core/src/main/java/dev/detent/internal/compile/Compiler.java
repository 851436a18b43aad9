package dev.detent.internal.compile;

import dev.detent.internal.compile.check.DeadEnds;
import dev.detent.internal.compile.check.DeadlineLoops;
import dev.detent.internal.compile.check.EventlessLoops;
import dev.detent.internal.compile.check.ImpossibleGuards;
import dev.detent.internal.compile.check.NeedlessCompensation;
import dev.detent.internal.compile.check.RedundantStates;
import dev.detent.internal.compile.check.ShortestTraces;
import dev.detent.internal.compile.check.SimilarEvents;
import dev.detent.internal.compile.check.TransitionConflicts;
import dev.detent.internal.compile.check.TransitionsFromFinalStates;
import dev.detent.internal.compile.check.UnreachableStates;
import dev.detent.internal.compile.check.UnusedEvents;
import dev.detent.internal.compile.flatten.ConfigurationGraph;
import dev.detent.internal.compile.flatten.Determinizer;
import dev.detent.internal.compile.flatten.Flattener;
import dev.detent.internal.compile.minimize.Minimizer;
import dev.detent.internal.compile.resolve.CandidateTransitions;
import dev.detent.internal.compile.resolve.Chart;
import dev.detent.internal.compile.resolve.DefinitionResolver;
import dev.detent.internal.compile.resolve.UnsupportedFeatures;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.PatternDeclaration;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.table.ChildWorkflow;
import dev.detent.internal.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Runs the passes that turn a definition into a table. The passes continue after an error wherever they can, so that
 * all findings are reported at once.
 */
public final class Compiler {
    private Compiler() {}

    /**
     * Compiles a definition. Returns empty if {@code findings} contains errors, whether this call or an earlier one
     * added them.
     *
     * @param children the child workflows, by the names that the definition uses. One that is absent has been reported
     */
    public static Optional<Compilation> compile(
            Definition definition, Map<String, ChildWorkflow> children, Limits limits, Findings findings) {
        return compile(definition, children, expanded -> {}, limits, findings);
    }

    /**
     * Compiles a definition, and also runs {@code check} on it. A pattern is expanded first, so the check sees the
     * pattern's states and events. Returns empty if {@code findings} contains errors.
     */
    public static Optional<Compilation> compile(
            Definition written,
            Map<String, ChildWorkflow> children,
            Consumer<Definition> check,
            Limits limits,
            Findings findings) {
        PatternDeclaration pattern = written.pattern();
        if (pattern == null) {
            return compileStates(written, children, check, limits, findings);
        }
        return PatternExpansion.of(written, pattern, limits, findings)
                .flatMap(expansion -> compileStates(expansion.definition(), children, check, limits, findings)
                        .map(expansion::withPatternSizes));
    }

    private static Optional<Compilation> compileStates(
            Definition definition,
            Map<String, ChildWorkflow> children,
            Consumer<Definition> check,
            Limits limits,
            Findings findings) {
        if (definition.scxml()) {
            findings.downgradeToWarnings(
                    DiagnosticCode.AMBIGUOUS_TRANSITION,
                    DiagnosticCode.SHADOWED_TRANSITION,
                    DiagnosticCode.IMPOSSIBLE_GUARD);
        }
        check.accept(definition);
        boolean supported = UnsupportedFeatures.check(definition, findings);
        return DefinitionResolver.resolve(definition, children, limits, findings)
                .flatMap(chart -> compile(chart, supported && chart.isSound(), limits, findings));
    }

    private static Optional<Compilation> compile(Chart chart, boolean canFlatten, Limits limits, Findings findings) {
        CandidateTransitions candidates = CandidateTransitions.of(chart);
        Optional<ConfigurationGraph> flattened =
                canFlatten ? Flattener.flatten(candidates, limits, findings) : Optional.empty();
        Optional<Table> table = flattened.flatMap(graph -> Determinizer.determinize(graph, limits, findings));

        ShortestTraces traces = new ShortestTraces(table);
        TransitionsFromFinalStates.check(chart, findings);
        ImpossibleGuards.check(chart, findings);
        TransitionConflicts.check(chart, candidates, traces, findings);
        UnusedEvents.check(chart, findings);
        SimilarEvents.check(chart, traces, findings);
        if (flattened.isEmpty()) {
            return Optional.empty();
        }
        ConfigurationGraph configurations = flattened.get();
        if (table.isPresent() && EventlessLoops.check(configurations, table.get(), traces, findings)) {
            // A run cannot finish from an eventless loop, or reach the states behind it. The next two checks would
            // therefore report the same mistake again.
            return Optional.empty();
        }
        table.ifPresent(rows -> DeadlineLoops.check(chart, rows, findings));
        Set<String> unreachable =
                UnreachableStates.check(configurations, DeadEnds.check(configurations, traces, findings), findings);
        if (findings.hasErrors()) {
            return Optional.empty();
        }
        NeedlessCompensation.check(configurations, findings);
        Minimizer.Result minimal = Minimizer.minimize(candidates, table.orElseThrow());
        RedundantStates.check(chart, table.orElseThrow(), minimal.report(), findings);
        return Optional.of(new Compilation(
                chart.definition(),
                configurations.edges().stream().mapToInt(List::size).sum(),
                unreachable,
                chart.rules(),
                List.of(),
                table.orElseThrow(),
                minimal.table(),
                minimal.report()));
    }
}
