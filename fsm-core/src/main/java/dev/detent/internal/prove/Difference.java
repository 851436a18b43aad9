package dev.detent.internal.prove;

import static java.util.Objects.requireNonNull;

import dev.detent.Limit;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.table.Table;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Whether two workflows behave alike, and if not, the shortest run that shows it.
 *
 * @param summary one sentence: how they differ after the run, or why that is not known
 * @param run with the values that either needs
 * @param sides the same run as the old and as the new workflow takes it; empty if none was found
 */
public record Difference(boolean equivalent, String summary, Optional<Trace> run, List<Trace> sides) {
    private static final Difference NONE = new Difference(true, "no run tells them apart", Optional.empty(), List.of());
    private static final int MOST_REPLAYS = 20;

    public static Difference between(Compilation old, Compilation next, Limits limits) {
        List<Table> tables = List.of(old.table(), next.table());
        if (new Bisimulation(old.table(), next.table()).holds(limits.get(Limit.TRANSITIONS))) {
            return NONE;
        }
        Contrast contrast = new Contrast(old.table(), next.table());
        Uses uses = Uses.all(tables);
        List<Replay> replays = Stream.of(old, next)
                .map(side -> new Replay(side.definition(), side.table()))
                .toList();
        // That of the last search, which has the most latitude.
        boolean exhaustive = false;
        for (Latitude latitude : Latitude.worthTrying(tables, uses)) {
            Guesses guesses = new Guesses(uses);
            Exploration search = new Exploration(
                    tables,
                    new Supply.Terms(latitude, uses, guesses, Exploration.budget(tables, limits)),
                    null,
                    (mark, walks, atStart) -> contrast.between(side(walks.get(0)), side(walks.get(1)), atStart)
                                    .isPresent()
                            ? Monitor.BROKEN
                            : mark);
            Iterator<Exploration.Arc> candidates =
                    search.broken().limit(MOST_REPLAYS).iterator();
            exhaustive = !candidates.hasNext() && search.wasExhaustive();
            while (candidates.hasNext()) {
                Script script = Script.of(search.runTo(candidates.next()), tables, guesses);
                Optional<Difference> found =
                        confirm(script, List.of(script.forOnly(old), script.forOnly(next)), replays, contrast);
                if (found.isPresent()) {
                    return found.get();
                }
            }
        }
        return exhaustive
                ? NONE
                : new Difference(
                        false,
                        "no run was found that tells them apart, but they could not be proven equivalent",
                        Optional.empty(),
                        List.of());
    }

    private static Contrast.Side side(Walk walk) {
        return new Contrast.Side(walk.observation(), walk::data);
    }

    private static Contrast.Side side(Replay.Scene scene) {
        return new Contrast.Side(
                scene.seen(), field -> requireNonNull(scene.data().get(field.name())));
    }

    private static Optional<Difference> confirm(
            Script whole, List<Script> scripts, List<Replay> replays, Contrast contrast) {
        List<List<Replay.Scene>> scenes =
                List.of(replays.get(0).play(scripts.get(0)), replays.get(1).play(scripts.get(1)));
        int last = scripts.get(0).cues().size();
        if (scenes.stream().anyMatch(played -> played.size() <= last)) {
            return Optional.empty();
        }
        return contrast.between(
                        side(scenes.get(0).get(last)), side(scenes.get(1).get(last)), last == 0)
                .map(summary -> new Difference(
                        false,
                        summary,
                        Optional.of(whole.trace("")),
                        IntStream.of(0, 1)
                                .mapToObj(side -> scripts.get(side)
                                        .trace(replays.get(side).route(scenes.get(side))))
                                .toList()));
    }
}
