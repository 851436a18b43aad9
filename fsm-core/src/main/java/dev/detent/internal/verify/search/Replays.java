package dev.detent.internal.verify.search;

import dev.detent.Limit;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.table.Table;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Confirms runs of one workflow on the interpreter, which is linked only if there is a run to confirm. */
public final class Replays {
    /** Runs that the interpreter does not confirm are rare, and each costs a replay. */
    public static final int MAX_TRIES = 20;

    private final Compilation compilation;
    private @Nullable ScriptReplayer replayer;

    public Replays(Compilation compilation) {
        this.compilation = compilation;
    }

    public Optional<ReplayedRun> of(List<RunSearch.Arc> arcs, CandidateValues values) {
        return of(TestScript.of(arcs, List.of(compilation.deterministic()), values));
    }

    /** Returns the run, or empty if its data does not fit or a step before its last fails. */
    public Optional<ReplayedRun> of(TestScript found) {
        if (replayer == null) {
            replayer = ScriptReplayer.of(compilation, compilation.deterministic());
        }
        TestScript script = replayer.withoutIgnoredSteps(found);
        List<ScriptReplayer.StepRecord> records = replayer.play(script);
        return records.size() == script.stimuli().size() + 1
                ? Optional.of(new ReplayedRun(script, records, script.trace(replayer.route(records))))
                : Optional.empty();
    }

    /** Returns a shortest run whose last stimulus passes the test, if a short search finds one. */
    public Optional<ReplayedRun> shortestTo(Predicate<Observation> test, Limits limits) {
        Table table = compilation.deterministic();
        FieldUsage uses = FieldUsage.ofControlFlow(table, List.of());
        CandidateValues values = new CandidateValues(uses);
        RunSearch search = new RunSearch(
                List.of(table),
                new LazyValuation.SearchParameters(
                        SearchScope.CHANGING,
                        uses,
                        values,
                        new ChoiceEnumerator(limits.get(Limit.WORK) / 2_000),
                        Set.of(SearchOption.KEEPS_DEFAULTS)),
                null,
                (monitorState, steps, atStart) -> steps.get(0).observation().isAccepted()
                                && test.test(steps.get(0).observation())
                        ? RuleMonitor.BROKEN
                        : monitorState);
        return search.brokenArcs()
                .limit(MAX_TRIES)
                .flatMap(arc -> of(search.runTo(arc), values).stream())
                .filter(run -> !run.hasFailed() && test.test(run.last().observation()))
                .findFirst();
    }
}
