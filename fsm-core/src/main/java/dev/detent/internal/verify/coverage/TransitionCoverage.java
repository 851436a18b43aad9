package dev.detent.internal.verify.coverage;

import dev.detent.internal.compile.Compilation;
import dev.detent.internal.compile.LargeChart;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.table.Table;
import dev.detent.internal.verify.search.CandidateValues;
import dev.detent.internal.verify.search.FieldUsage;
import dev.detent.internal.verify.search.LazyValuation;
import dev.detent.internal.verify.search.RuleMonitor;
import dev.detent.internal.verify.search.RunSearch;
import dev.detent.internal.verify.search.ScriptReplayer;
import dev.detent.internal.verify.search.SearchScope;
import dev.detent.internal.verify.search.TestScript;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A few runs that together take every transition that a run can take, from each of the transition's sources and on each
 * of its events.
 *
 * @param table the table whose rows the paths name
 * @param missed a description of each transition for which no run was found
 */
public record TransitionCoverage(Table table, List<Path> paths, List<String> missed) {
    /** A run, and the rows in which the interpreter was at rest after the start and after each stimulus. */
    public record Path(TestScript script, Trace trace, List<Integer> rows) {}

    /** Finds the runs. In a chart on bit sets, they move one group of regions after another if that is enough. */
    public static TransitionCoverage of(Compilation compilation, Limits limits) {
        if (!compilation.isUnlisted()) {
            return of(compilation, compilation.table(), limits);
        }
        LargeChart chart = new LargeChart(compilation, limits);
        Optional<TransitionCoverage> serial =
                chart.serial(Set.of(), new Findings()).map(own -> of(own, own.deterministic(), limits));
        return serial.filter(coverage -> coverage.missed().isEmpty())
                .or(() -> chart.product(new Findings()).map(own -> of(own, own.table(), limits)))
                .or(() -> serial)
                .orElseGet(() -> new TransitionCoverage(
                        compilation.table(),
                        List.of(),
                        List.of("every transition: the regions have too many combinations to search")));
    }

    private static TransitionCoverage of(Compilation compilation, Table table, Limits limits) {
        CoverageTargets targets = new CoverageTargets(compilation, table);

        FieldUsage uses = FieldUsage.ofControlFlow(table, List.of());
        ScriptReplayer replay = ScriptReplayer.of(compilation, table);
        List<Path> paths = new ArrayList<>();
        List<int[]> taken = new ArrayList<>();
        for (SearchScope scope : SearchScope.worthTrying(List.of(table), uses)) {
            if (paths.isEmpty() || targets.anyOpen()) {
                CandidateValues candidateValues = new CandidateValues(uses);
                RunSearch search = new RunSearch(
                        List.of(table),
                        new LazyValuation.SearchParameters(
                                scope, uses, candidateValues, RunSearch.budget(List.of(table), limits)),
                        null,
                        (monitorState, searchSteps, atStart) -> RuleMonitor.START);
                for (List<RunSearch.Arc> tour : new TransitionTourPlanner(search, targets).find()) {
                    TestScript script =
                            replay.withoutIgnoredSteps(TestScript.of(tour, List.of(table), candidateValues));
                    List<ScriptReplayer.StepRecord> stepRecords = replay.play(script);
                    if (!stepRecords.isEmpty()
                            && stepRecords.stream()
                                    .allMatch(stepRecord ->
                                            stepRecord.observation().isAccepted())
                            && (targets.close(ScriptReplayer.steps(stepRecords)) || paths.isEmpty())) {
                        paths.add(new Path(
                                script,
                                script.trace(replay.route(stepRecords)),
                                stepRecords.stream()
                                        .map(stepRecord ->
                                                stepRecord.observation().row())
                                        .toList()));
                        taken.add(IntStream.of(targets.takenBy(ScriptReplayer.steps(stepRecords)))
                                .distinct()
                                .toArray());
                    }
                }
            }
        }
        return new TransitionCoverage(table, withoutRedundantPaths(paths, taken), targets.describeOpen());
    }

    /**
     * Returns the paths without those whose targets are all covered by other paths. The last remaining path is kept.
     */
    private static List<Path> withoutRedundantPaths(List<Path> paths, List<int[]> taken) {
        int[] pathCounts =
                new int[taken.stream().flatMapToInt(IntStream::of).max().orElse(0) + 1];
        taken.stream().flatMapToInt(IntStream::of).forEach(target -> pathCounts[target]++);
        List<Path> kept = new ArrayList<>();
        for (int path = 0; path < paths.size(); path++) {
            if (IntStream.of(taken.get(path)).allMatch(target -> pathCounts[target] > 1)
                    && (!kept.isEmpty() || path < paths.size() - 1)) {
                IntStream.of(taken.get(path)).forEach(target -> pathCounts[target]--);
            } else {
                kept.add(paths.get(path));
            }
        }
        return List.copyOf(kept);
    }
}
