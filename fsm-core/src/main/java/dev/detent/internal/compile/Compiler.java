package dev.detent.internal.compile;

import dev.detent.internal.diagnostic.Code;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.model.Definition;
import dev.detent.internal.model.WrittenPattern;
import dev.detent.internal.table.Table;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** The pipeline. Passes go on after an error wherever they can, so that all findings come at once. */
public final class Compiler {
    private Compiler() {}

    /** Gives a compilation unless there are errors in {@code findings}, whether found here or before. */
    public static Optional<Compilation> compile(Definition definition, Limits limits, Findings findings) {
        return compile(definition, expanded -> {}, limits, findings);
    }

    /** The same, with a further check of the definition, which sees a pattern's states and events. */
    public static Optional<Compilation> compile(
            Definition written, Consumer<Definition> check, Limits limits, Findings findings) {
        WrittenPattern pattern = written.pattern();
        if (pattern == null) {
            return compileStates(written, check, limits, findings);
        }
        return PatternExpansion.of(written, pattern, limits, findings)
                .flatMap(expansion -> compileStates(expansion.definition(), check, limits, findings)
                        .map(expansion::withItsSizes));
    }

    private static Optional<Compilation> compileStates(
            Definition definition, Consumer<Definition> check, Limits limits, Findings findings) {
        if (definition.scxml()) {
            findings.onlyWarnOf(Code.AMBIGUOUS_TRANSITION, Code.SHADOWED_TRANSITION, Code.IMPOSSIBLE_GUARD);
        }
        check.accept(definition);
        boolean supported = UnsupportedFeatures.check(definition, findings);
        return Resolver.resolve(definition, limits, findings)
                .flatMap(chart -> compile(chart, supported && chart.isSound(), limits, findings));
    }

    private static Optional<Compilation> compile(Chart chart, boolean canFlatten, Limits limits, Findings findings) {
        Candidates candidates = Candidates.of(chart);
        Optional<Flat> flattened = canFlatten ? Flattener.flatten(candidates, limits, findings) : Optional.empty();
        Optional<Table> table = flattened.flatMap(graph -> Determinizer.determinize(graph, limits, findings));

        Traces traces = new Traces(table);
        LeavesFinal.check(chart, findings);
        ImpossibleGuards.check(chart, findings);
        Conflicts.check(chart, candidates, traces, findings);
        UnusedEvents.check(chart, findings);
        if (flattened.isEmpty()) {
            return Optional.empty();
        }
        Flat flat = flattened.get();
        if (table.isPresent() && EventlessLoops.check(flat, table.get(), traces, findings)) {
            // A loop is a trap too, and cuts off what lies behind it: the next two would report it again.
            return Optional.empty();
        }
        Set<String> unreachable = UnreachableStates.check(flat, findings);
        DeadEnds.check(flat, traces, findings);
        if (findings.hasErrors()) {
            return Optional.empty();
        }

        Minimizer.Result minimal = Minimizer.minimize(candidates, table.orElseThrow());
        RedundantStates.check(chart, table.orElseThrow(), minimal.report(), findings);
        return Optional.of(new Compilation(
                chart.definition(),
                flat.branches().stream().mapToInt(List::size).sum(),
                unreachable,
                chart.rules(),
                List.of(),
                table.orElseThrow(),
                minimal.table(),
                minimal.report()));
    }
}
