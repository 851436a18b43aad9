package dev.detent.internal.prove;

import dev.detent.Outcome;
import dev.detent.StepFailedException;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.model.Definition;
import dev.detent.internal.step.Cue;
import dev.detent.internal.step.Rehearsal;
import dev.detent.internal.step.Stage;
import dev.detent.internal.table.Stride;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Plays scripts on the interpreter, to confirm what a search has found. Not thread-safe. */
final class Replay {
    /** What a cue did, and the data afterwards. */
    record Scene(Observation seen, Map<String, Object> data) {}

    private final Table table;
    private final Stage<String, String, Object> stage;

    Replay(Definition definition, Table table) {
        this.table = table;
        stage = Stage.bare(definition, table, action -> {});
    }

    Stage<String, String, Object> stage() {
        return stage;
    }

    /** A scene for the start and for each cue, up to the first that fails. */
    List<Scene> play(Script script) {
        List<Scene> scenes = new ArrayList<>();
        List<Outcome.Applied<String, String>> applied = new ArrayList<>();
        Rehearsal<String, String, Object> instance;
        try {
            instance = stage.prepare(script.trace(""), this, applied::add);
        } catch (BadValueException doesNotFit) {
            return List.of();
        }
        for (int cue = -1; cue < script.cues().size(); cue++) {
            String verdict = verdict(instance, cue < 0 ? null : script.cues().get(cue));
            scenes.add(new Scene(
                    new Observation(
                            verdict,
                            applied.stream().map(stage.program()::strideOf).toList(),
                            applied.stream()
                                    .flatMap(step -> step.dropped().stream())
                                    .toList(),
                            instance.row()),
                    instance.data()));
            applied.clear();
            if (verdict.equals(Observation.FAILED)) {
                break;
            }
        }
        return scenes;
    }

    private String verdict(Rehearsal<String, String, Object> instance, @Nullable Cue cue) {
        try {
            if (cue == null) {
                instance.start();
                return Observation.TAKEN;
            }
            Outcome<String, String> outcome = instance.take(cue).orElse(null);
            if (outcome instanceof Outcome.Refused<String, String> refused) {
                return refused.why() == Outcome.Why.BAD_PAYLOAD
                        ? Observation.BAD_PAYLOAD
                        : Observation.refusal(
                                table.row(instance.row()), table.eventLike(cue.name(), table.events()::indexOf));
            }
            return outcome instanceof Outcome.Deferred ? Observation.DEFERRED : Observation.TAKEN;
        } catch (StepFailedException failure) {
            return Observation.FAILED;
        } catch (BadValueException result) {
            return Observation.BAD_PAYLOAD;
        }
    }

    static List<Stride> steps(List<Scene> scenes) {
        return scenes.stream().flatMap(scene -> scene.seen().steps().stream()).toList();
    }

    String route(List<Scene> scenes) {
        return table.route(
                table.start().target(),
                steps(scenes).stream()
                        .flatMap(step -> step.edges().stream())
                        .skip(1)
                        .toList());
    }
}
