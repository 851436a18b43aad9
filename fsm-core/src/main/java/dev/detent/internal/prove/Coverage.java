package dev.detent.internal.prove;

import dev.detent.internal.compile.Compilation;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A few runs that together take every transition that a run can, from each of its sources and on each of its events.
 *
 * @param missed the transitions for which no run was found, in words
 */
public record Coverage(List<Path> paths, List<String> missed) {
    /** A run, and the rows in which the interpreter rested after its start and each of its cues. */
    public record Path(Script script, Trace trace, List<Integer> rows) {}

    public static Coverage of(Compilation compilation, Limits limits) {
        Table table = compilation.table();
        Goals goals = new Goals(compilation);
        Uses uses = Uses.steering(table, null);
        Replay replay = new Replay(compilation.definition(), table);
        List<Path> paths = new ArrayList<>();
        List<int[]> taken = new ArrayList<>();
        for (Latitude latitude : Latitude.worthTrying(List.of(table), uses)) {
            if (paths.isEmpty() || goals.anyOpen()) {
                Guesses guesses = new Guesses(uses);
                Exploration search = new Exploration(
                        List.of(table),
                        new Supply.Terms(latitude, uses, guesses, Exploration.budget(List.of(table), limits)),
                        null,
                        (mark, walks, atStart) -> Monitor.START);
                for (List<Exploration.Arc> tour : new Tours(search, goals).find()) {
                    Script script = Script.of(tour, List.of(table), guesses);
                    List<Replay.Scene> scenes = replay.play(script);
                    if (!scenes.isEmpty()
                            && scenes.stream().allMatch(scene -> scene.seen().isAccepted())
                            && (goals.close(Replay.steps(scenes)) || paths.isEmpty())) {
                        paths.add(new Path(
                                script,
                                script.trace(replay.route(scenes)),
                                scenes.stream().map(scene -> scene.seen().row()).toList()));
                        taken.add(IntStream.of(goals.in(Replay.steps(scenes)))
                                .distinct()
                                .toArray());
                    }
                }
            }
        }
        return new Coverage(withoutNeedless(paths, taken), goals.describeOpen());
    }

    /** Drops each path whose goals are all taken by others, but not the last that is left. */
    private static List<Path> withoutNeedless(List<Path> paths, List<int[]> taken) {
        int[] takers = new int[taken.stream().flatMapToInt(IntStream::of).max().orElse(0) + 1];
        taken.stream().flatMapToInt(IntStream::of).forEach(goal -> takers[goal]++);
        List<Path> kept = new ArrayList<>();
        for (int path = 0; path < paths.size(); path++) {
            if (IntStream.of(taken.get(path)).allMatch(goal -> takers[goal] > 1)
                    && (!kept.isEmpty() || path < paths.size() - 1)) {
                IntStream.of(taken.get(path)).forEach(goal -> takers[goal]--);
            } else {
                kept.add(paths.get(path));
            }
        }
        return List.copyOf(kept);
    }
}
