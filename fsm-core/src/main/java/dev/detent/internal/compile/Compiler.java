package dev.detent.internal.compile;

import dev.detent.Limit;
import dev.detent.Minimization;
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
import dev.detent.internal.compile.flatten.ResolvedStatechart;
import dev.detent.internal.compile.minimize.Minimizer;
import dev.detent.internal.compile.regions.ProductSize;
import dev.detent.internal.compile.regions.StructuralReachability;
import dev.detent.internal.compile.resolve.CandidateTransitions;
import dev.detent.internal.compile.resolve.Chart;
import dev.detent.internal.compile.resolve.DefinitionResolver;
import dev.detent.internal.compile.resolve.UnsupportedFeatures;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.PatternDeclaration;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.syntax.TooLargeException;
import dev.detent.internal.table.ChildWorkflow;
import dev.detent.internal.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/**
 * Runs the passes that turn a definition into a table. The passes continue after an error wherever they can, so that
 * all findings are reported at once.
 */
public final class Compiler {
    /** A chart runs from a table only if its rows have no more edges than this, on average, at the limit on rows. */
    private static final int EDGES_PER_ROW = 16;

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
        downgradeForScxml(definition, findings);
        check.accept(definition);
        boolean supported = UnsupportedFeatures.check(definition, findings);
        return DefinitionResolver.resolve(definition, children, limits, findings)
                .map(CandidateTransitions::of)
                .flatMap(candidates -> supported && candidates.chart().isSound()
                        ? compileChart(candidates, limits, findings)
                        : compileGraph(candidates, Optional.empty(), limits, findings));
    }

    static void downgradeForScxml(Definition definition, Findings findings) {
        if (definition.scxml()) {
            findings.downgradeToWarnings(
                    DiagnosticCode.AMBIGUOUS_TRANSITION,
                    DiagnosticCode.SHADOWED_TRANSITION,
                    DiagnosticCode.IMPOSSIBLE_GUARD);
        }
    }

    /** Compiles a chart to a table or, if its regions and history give too many rows, for bit sets. */
    private static Optional<Compilation> compileChart(
            CandidateTransitions candidates, Limits limits, Findings findings) {
        Chart chart = candidates.chart();
        if (!chart.hierarchy().hasRegionsOrHistory()) {
            Optional<ConfigurationGraph> graph = Optional.empty();
            try {
                graph = Optional.of(Flattener.flatten(candidates, limits));
            } catch (TooLargeException refusal) {
                refusal.report(limits, chart.definition().name().place(), findings);
            }
            return compileGraph(candidates, graph, limits, findings);
        }
        // Only a table can merge states.
        Optional<ConfigurationGraph> graph = chart.definition().minimize()
                ? flattenIfFits(candidates, limits, Flattener::flatten)
                : flattenIfFits(candidates, limitsOfTable(limits), Flattener::flattenWhole);
        return graph.isPresent()
                ? compileGraph(candidates, graph, limits, findings)
                : compileForBitSets(candidates, limits, findings);
    }

    private static Limits limitsOfTable(Limits limits) {
        int rows = limits.get(Limit.TABLE_ROWS);
        return limits.with(Limit.STATES, Math.min(rows, limits.get(Limit.STATES)))
                .with(Limit.TRANSITIONS, (int) Math.min((long) rows * EDGES_PER_ROW, limits.get(Limit.TRANSITIONS)));
    }

    static Optional<ConfigurationGraph> flattenIfFits(
            CandidateTransitions candidates,
            Limits limits,
            BiFunction<CandidateTransitions, Limits, ConfigurationGraph> flattener) {
        try {
            return ProductSize.mayFit(candidates.chart(), limits)
                    ? Optional.of(flattener.apply(candidates, limits))
                    : Optional.empty();
        } catch (TooLargeException refusal) {
            return Optional.empty();
        }
    }

    /**
     * Runs the checks that need no configurations. The others are left to the verifier, which takes groups of regions.
     */
    private static Optional<Compilation> compileForBitSets(
            CandidateTransitions candidates, Limits limits, Findings findings) {
        Chart chart = candidates.chart();
        checkDeclarations(candidates, new ShortestTraces(Optional.empty()), findings);
        if (findings.hasErrors()) {
            return Optional.empty();
        }
        Set<String> unreachable = UnreachableStates.check(chart, StructuralReachability.of(candidates), new Findings());
        int unknown = Minimization.UNKNOWN;
        return ResolvedStatechart.tableOf(candidates, limits, findings)
                .map(table -> new Compilation(
                        chart.definition(),
                        0,
                        unreachable,
                        chart.rules(),
                        List.of(),
                        table,
                        table,
                        new Minimizer.Report(chart.states().size(), unknown, unknown, unknown, List.of())));
    }

    private static void checkDeclarations(CandidateTransitions candidates, ShortestTraces traces, Findings findings) {
        Chart chart = candidates.chart();
        TransitionsFromFinalStates.check(chart, findings);
        ImpossibleGuards.check(chart, findings);
        TransitionConflicts.check(chart, candidates, traces, findings);
        UnusedEvents.check(chart, findings);
        SimilarEvents.check(chart, traces, findings);
    }

    /** Runs the passes that follow flattening. Without a graph, only the checks that need none are run. */
    static Optional<Compilation> compileGraph(
            CandidateTransitions candidates, Optional<ConfigurationGraph> flattened, Limits limits, Findings findings) {
        Chart chart = candidates.chart();
        Optional<Table> table = flattened.flatMap(graph -> Determinizer.determinize(graph, limits, findings));
        ShortestTraces traces = new ShortestTraces(table);
        checkDeclarations(candidates, traces, findings);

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
