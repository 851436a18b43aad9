package dev.detent.internal.prove;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.compile.Compilation;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.step.Positions;
import dev.detent.internal.step.Stage;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compares two workflows. A {@link Bisimulation} proves most equivalences at once. Where it fails, real runs are
 * searched for one that tells the two apart. If there is none, a last search, which allows Java all that it can do,
 * proves them equivalent by running out of cases.
 */
final class DifferenceSearch {
    private static final int MAX_REPLAYS = 20;
    private static final String NOT_PROVEN =
            "no run was found that tells them apart, but they could not be proven equivalent";

    private final Compilation old;
    private final Compilation next;
    private final List<Table> tables;
    private final Limits limits;
    private final List<Replay> replays = new ArrayList<>();

    DifferenceSearch(Compilation old, Compilation next, Limits limits) {
        this.old = old;
        this.next = next;
        this.limits = limits;
        tables = List.of(old.table(), next.table());
    }

    /** Who must not be able to tell the workflows apart. */
    private enum Observers {
        CALLERS,
        CALLERS_AND_JAVA
    }

    /** One search of the runs, with the pairing of names that it has made. */
    private final class Search {
        final Guesses guesses;
        final Contrast contrast = new Contrast(old.table(), next.table());
        final Exploration runs;

        private final Latitude latitude;
        private final Observers observers;
        private boolean hasCandidates;

        Search(Uses uses, Latitude latitude, Observers observers) {
            this.latitude = latitude;
            this.observers = observers;
            guesses = new Guesses(uses);
            runs = new Exploration(
                    tables,
                    new Supply.Terms(latitude, uses, guesses, Exploration.budget(tables, limits)),
                    null,
                    this::judge);
        }

        private int judge(int mark, List<Walk> walks, boolean atStart) {
            boolean differ = between(side(walks.get(0)), side(walks.get(1)), atStart)
                            .isPresent()
                    || (latitude == Latitude.RAISING
                            && !walks.get(0).queueing().equals(walks.get(1).queueing()));
            hasCandidates |= differ;
            return differ ? Monitor.BROKEN : mark;
        }

        Optional<String> between(Contrast.Side one, Contrast.Side other, boolean atStart) {
            return observers == Observers.CALLERS
                    ? contrast.forCallers(one, other, atStart)
                    : contrast.forCallersAndJava(one, other, atStart);
        }

        /** Returns the first run that tells the workflows apart on the interpreter too. */
        Optional<Difference> counterexample() {
            Iterator<Exploration.Arc> candidates =
                    runs.broken().limit(MAX_REPLAYS).iterator();
            Optional<Difference> found = Optional.empty();
            while (found.isEmpty() && candidates.hasNext()) {
                found = confirm(Script.of(runs.runTo(candidates.next()), tables, guesses), this);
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
        if (bisimulation.holds()) {
            return equivalent(bisimulation.contrast(), bisimulation.pairs());
        }
        Uses uses = Uses.all(tables);
        List<Latitude> latitudes = Latitude.worthTrying(tables, uses);
        Optional<Latitude> ofJava = Latitude.forProof(tables, uses);
        for (Latitude latitude : latitudes) {
            Search search = new Search(uses, latitude, Observers.CALLERS);
            Optional<Difference> found = search.counterexample();
            if (found.isPresent()) {
                return found.get();
            }
            if (ofJava.isEmpty() && latitude == latitudes.get(latitudes.size() - 1)) {
                return search.hasCandidates ? undecided("") : ifExhaustive(search);
            }
        }
        return decideForJava(uses, latitudes, ofJava.orElseThrow());
    }

    /** A run that only Java can tell apart is harder to read, so it is looked for last. */
    private Difference decideForJava(Uses uses, List<Latitude> replayable, Latitude ofProof) {
        Search proof = new Search(uses, ofProof, Observers.CALLERS_AND_JAVA);
        boolean mayDiffer = proof.runs.broken().findAny().isPresent();
        if (!mayDiffer && proof.runs.wasExhaustive()) {
            return ifExhaustive(proof);
        }
        String reason = ": they may differ if " + (ofProof == Latitude.RAISING ? "an action raises an event, or " : "")
                + "Java answers differently when it is asked again";
        for (Latitude latitude : replayable) {
            Optional<Difference> found = new Search(uses, latitude, Observers.CALLERS_AND_JAVA).counterexample();
            if (found.isPresent()) {
                return found.get();
            }
        }
        return undecided(mayDiffer ? reason : "");
    }

    private Difference ifExhaustive(Search search) {
        return search.runs.wasExhaustive()
                ? equivalent(
                        search.contrast,
                        search.runs
                                .rows()
                                .map(rows -> new Bisimulation.Pair(rows.get(0), rows.get(1)))
                                .collect(Collectors.toSet()))
                : undecided("");
    }

    private static Difference undecided(String reason) {
        return new Difference(false, false, NOT_PROVEN + reason, Optional.empty(), List.of(), List.of());
    }

    private Difference equivalent(Contrast contrast, Set<Bisimulation.Pair> pairs) {
        List<String> exceptions = ChangedNames.between(old, next, contrast.names());
        return new Difference(
                true,
                true,
                "no run tells them apart"
                        + (exceptions.isEmpty() ? "" : ", unless " + String.join(", or ", exceptions)),
                Optional.empty(),
                List.of(),
                displaced(pairs));
    }

    /** Returns the old rows that restore, by their names, into a row which is not known to behave as they do. */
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
        Positions<String> positions =
                Stage.bare(next.definition(), after, action -> {}).positions();
        return renamed.stream()
                .flatMap(row ->
                        positions.rowOf(before, row, 0).map(restored -> new Bisimulation.Pair(row, restored)).stream())
                .filter(pair -> !pairs.contains(pair))
                .limit(Succession.MOST_COMBINATIONS)
                .filter(pair -> !new Bisimulation(before, after, limits).holdsFrom(pair))
                .map(pair -> before.describe(pair.old()))
                .distinct()
                .toList();
    }

    private static Contrast.Side side(Walk walk) {
        return new Contrast.Side(walk.observation(), walk.values()::data);
    }

    private static Contrast.Side side(Replay.Scene scene) {
        return new Contrast.Side(
                scene.seen(), field -> requireNonNull(scene.data().get(field.name())));
    }

    private Optional<Difference> confirm(Script whole, Search search) {
        if (replays.isEmpty()) {
            Stream.of(old, next).forEach(side -> replays.add(new Replay(side.definition(), side.table())));
        }
        List<Script> scripts = List.of(whole.forOnly(old), whole.forOnly(next));
        List<List<Replay.Scene>> scenes =
                List.of(replays.get(0).play(scripts.get(0)), replays.get(1).play(scripts.get(1)));
        int last = whole.cues().size();
        if (scenes.stream().anyMatch(played -> played.size() <= last)) {
            return Optional.empty();
        }
        return search.between(side(scenes.get(0).get(last)), side(scenes.get(1).get(last)), last == 0)
                .map(summary -> new Difference(
                        false,
                        true,
                        summary,
                        Optional.of(whole.trace("")),
                        IntStream.of(0, 1)
                                .mapToObj(side -> scripts.get(side)
                                        .trace(replays.get(side).route(scenes.get(side))))
                                .toList(),
                        List.of()));
    }
}
