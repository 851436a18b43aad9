package dev.detent.internal.verify.diff;

import dev.detent.internal.compile.Compilation;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.driver.InstanceFactory;
import dev.detent.internal.expr.Field;
import dev.detent.internal.simulate.Simulator;
import dev.detent.internal.step.RuleEnforcer;
import dev.detent.internal.table.Table;
import dev.detent.internal.verify.search.CandidateValues;
import dev.detent.internal.verify.search.FieldUsage;
import dev.detent.internal.verify.search.LazyValuation;
import dev.detent.internal.verify.search.RuleMonitor;
import dev.detent.internal.verify.search.RunSearch;
import dev.detent.internal.verify.search.ScriptReplayer;
import dev.detent.internal.verify.search.SearchScope;
import dev.detent.internal.verify.search.SearchStep;
import dev.detent.internal.verify.search.TestScript;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Compares two workflows. A {@link Bisimulation} proves most equivalences at once. If the bisimulation fails, this
 * class searches the real runs for a counterexample. If there is none, a last search, which allows Java everything that
 * it can do, proves the workflows equivalent by exhausting all cases.
 */
final class DifferenceSearch {
    private static final int MAX_REPLAYS = 20;
    private static final String NOT_PROVEN =
            "no run was found that tells them apart, but they could not be proven equivalent";

    private final Compilation old;
    private final Compilation next;
    private final List<Table> tables;
    private final FieldRenaming renaming;
    private final Limits limits;
    private final List<ScriptReplayer> replays = new ArrayList<>();

    /** Prepares a comparison. The renaming has already been applied to the old workflow. */
    DifferenceSearch(Compilation old, Compilation next, FieldRenaming renaming, Limits limits) {
        this.renaming = renaming;
        this.old = old;
        this.next = next;
        this.limits = limits;
        tables = List.of(old.table(), next.table());
    }

    /** The observers who must be unable to tell the workflows apart. */
    private enum Observers {
        CALLERS,
        CALLERS_AND_JAVA
    }

    /** One search of the real runs, with the pairing of state names that the search has made. */
    private final class Search {
        final CandidateValues candidateValues;
        final ObservationDiff observationDiff = new ObservationDiff(old.table(), next.table());
        final RunSearch runs;

        private final SearchScope scope;
        private final Observers observers;
        private boolean hasCandidates;

        Search(FieldUsage uses, SearchScope scope, Observers observers) {
            this.scope = scope;
            this.observers = observers;
            candidateValues = new CandidateValues(uses);
            runs = new RunSearch(
                    tables,
                    new LazyValuation.SearchParameters(scope, uses, candidateValues, RunSearch.budget(tables, limits)),
                    null,
                    this::compare);
        }

        private int compare(int monitorState, List<SearchStep> searchSteps, boolean atStart) {
            boolean differ = between(side(searchSteps.get(0)), side(searchSteps.get(1)), atStart)
                            .isPresent()
                    || (scope == SearchScope.RAISING
                            && !searchSteps
                                    .get(0)
                                    .queueing()
                                    .equals(searchSteps.get(1).queueing()));
            hasCandidates |= differ;
            return differ ? RuleMonitor.BROKEN : monitorState;
        }

        Optional<String> between(ObservationDiff.Side one, ObservationDiff.Side other, boolean atStart) {
            return observers == Observers.CALLERS
                    ? observationDiff.forCallers(one, other, atStart)
                    : observationDiff.forCallersAndJava(one, other, atStart);
        }

        /** Returns the difference shown by the first counterexample that a replay on the interpreter confirms. */
        Optional<Difference> counterexample() {
            Iterator<RunSearch.Arc> candidates =
                    runs.brokenArcs().limit(MAX_REPLAYS).iterator();
            Optional<Difference> found = Optional.empty();
            while (found.isEmpty() && candidates.hasNext()) {
                found = confirm(TestScript.of(runs.runTo(candidates.next()), tables, candidateValues), this);
            }
            return found;
        }
    }

    Difference decide() {
        Difference ofRuns = compareRuns();
        return ofRuns.run().isPresent()
                ? ofRuns
                : InputChanges.between(old.table(), next.table())
                        .map(summary -> new Difference(false, true, summary, Optional.empty(), List.of(), List.of()))
                        .orElse(ofRuns);
    }

    private Difference compareRuns() {
        Bisimulation bisimulation = new Bisimulation(old.table(), next.table(), limits);
        if (bisimulation.provesEquivalence()) {
            return equivalent(bisimulation.observationDiff(), bisimulation.pairs());
        }
        FieldUsage uses = FieldUsage.all(tables);
        List<SearchScope> scopes = SearchScope.worthTrying(tables, uses);
        Optional<SearchScope> ofJava = SearchScope.forProof(tables, uses);
        for (SearchScope scope : scopes) {
            Search search = new Search(uses, scope, Observers.CALLERS);
            Optional<Difference> found = search.counterexample();
            if (found.isPresent()) {
                return found.get();
            }
            if (ofJava.isEmpty() && scope == scopes.get(scopes.size() - 1)) {
                return search.hasCandidates ? undecided("") : ifExhaustive(search);
            }
        }
        return decideForJava(uses, scopes, ofJava.orElseThrow());
    }

    /**
     * Decides whether the user's Java can tell the workflows apart. A counterexample that only Java can observe is
     * harder to read, so this search comes last.
     */
    private Difference decideForJava(FieldUsage uses, List<SearchScope> replayable, SearchScope ofProof) {
        Search proof = new Search(uses, ofProof, Observers.CALLERS_AND_JAVA);
        boolean mayDiffer = proof.runs.brokenArcs().findAny().isPresent();
        if (!mayDiffer && proof.runs.wasExhaustive()) {
            return ifExhaustive(proof);
        }
        String reason =
                ": they may differ if " + (ofProof == SearchScope.RAISING ? "an action raises an event, or " : "")
                        + "Java answers differently when it is asked again";
        for (SearchScope scope : replayable) {
            Optional<Difference> found = new Search(uses, scope, Observers.CALLERS_AND_JAVA).counterexample();
            if (found.isPresent()) {
                return found.get();
            }
        }
        return undecided(mayDiffer ? reason : "");
    }

    private Difference ifExhaustive(Search search) {
        return search.runs.wasExhaustive()
                ? equivalent(
                        search.observationDiff,
                        search.runs
                                .rows()
                                .map(rows -> new Bisimulation.Pair(rows.get(0), rows.get(1)))
                                .collect(Collectors.toSet()))
                : undecided("");
    }

    private static Difference undecided(String reason) {
        return new Difference(false, false, NOT_PROVEN + reason, Optional.empty(), List.of(), List.of());
    }

    private Difference equivalent(ObservationDiff observationDiff, Set<Bisimulation.Pair> pairs) {
        List<String> exceptions = ChangedNames.between(old, next, observationDiff.names(), renaming);
        return new Difference(
                true,
                true,
                "no run tells them apart"
                        + (exceptions.isEmpty() ? "" : ", unless " + String.join(", or ", exceptions)),
                Optional.empty(),
                List.of(),
                displaced(pairs));
    }

    /**
     * Returns descriptions of the old rows that restore, by their states' names, into a new row which is not known to
     * behave the same.
     */
    private List<String> displaced(Set<Bisimulation.Pair> pairs) {
        Table before = old.table();
        Table after = next.table();
        List<Integer> renamed = pairs.stream()
                .filter(pair -> before.isAtRest(pair.old())
                        && !before.describe(pair.old()).equals(after.describe(pair.next())))
                .map(Bisimulation.Pair::old)
                .distinct()
                .sorted()
                .toList();
        if (renamed.isEmpty() || before.fingerprint() != null || after.fingerprint() != null) {
            return List.of();
        }
        InstanceFactory<String> instanceFactory = Simulator.withoutJava(
                        next.definition(), after, RuleEnforcer.NONE, action -> {})
                .instanceFactory();
        return renamed.stream()
                .flatMap(row -> instanceFactory
                        .upgraded(before, before.configuration(row), 0)
                        .map(after.rowNumbers()::get)
                        .map(restored -> new Bisimulation.Pair(row, restored))
                        .stream())
                .filter(pair -> !pairs.contains(pair))
                .limit(MigrationAnalysis.MAX_COMBINATIONS)
                .filter(pair -> !new Bisimulation(before, after, limits).provesEquivalenceFrom(pair))
                .map(pair -> before.describe(pair.old()))
                .distinct()
                .toList();
    }

    private static ObservationDiff.Side side(SearchStep searchStep) {
        return new ObservationDiff.Side(searchStep.observation(), searchStep.values()::data);
    }

    private static ObservationDiff.Side side(ScriptReplayer.StepRecord stepRecord) {
        return new ObservationDiff.Side(
                stepRecord.observation(), field -> stepRecord.data().getOrDefault(field.name(), Field.NO_VALUE));
    }

    private Optional<Difference> confirm(TestScript whole, Search search) {
        if (replays.isEmpty()) {
            Stream.of(old, next).forEach(side -> replays.add(new ScriptReplayer(side.definition(), side.table())));
        }
        List<TestScript> scripts = List.of(whole.restrictedTo(old), whole.restrictedTo(next));
        List<List<ScriptReplayer.StepRecord>> stepRecords =
                List.of(replays.get(0).play(scripts.get(0)), replays.get(1).play(scripts.get(1)));
        int last = whole.stimuli().size();
        if (stepRecords.stream().anyMatch(played -> played.size() <= last)) {
            return Optional.empty();
        }
        return search.between(
                        side(stepRecords.get(0).get(last)),
                        side(stepRecords.get(1).get(last)),
                        last == 0)
                .map(summary -> new Difference(
                        false,
                        true,
                        summary,
                        Optional.of(renaming.withBothNames(whole.trace(""))),
                        List.of(
                                renaming.withOldNames(
                                        scripts.get(0).trace(replays.get(0).route(stepRecords.get(0)))),
                                scripts.get(1).trace(replays.get(1).route(stepRecords.get(1)))),
                        List.of()));
    }
}
