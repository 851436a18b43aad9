package dev.detent.internal.prove;

import static java.util.Objects.requireNonNull;

import dev.detent.Call;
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
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Plays scripts on the interpreter, to confirm what a search has found. Not thread-safe. */
final class Replay {
    /** What a cue did, and the data afterwards. */
    record Scene(Observation seen, Map<String, Object> data) {}

    private final Table table;
    private final Stage<String, String, Object> stage;
    private final List<JavaCall> calls = new ArrayList<>();

    /** The payload of the cue at hand. */
    private @Nullable Object sent;

    Replay(Definition definition, Table table) {
        this.table = table;
        stage = Stage.observed(
                definition, table, (code, call) -> calls.add(new JavaCall(code, call == null ? null : view(call))));
    }

    private JavaCall.View view(Call<String, String, Object> call) {
        Map<String, Object> data = call.data();
        Optional<Object> payload =
                Optional.ofNullable(call.payload()).map(given -> isTheCuesOwn(given) ? JavaCall.SENT_PAYLOAD : given);
        return new JavaCall.View(
                call.event(),
                () -> payload,
                stateOrNull(call::from),
                stateOrNull(call::to),
                data.keySet(),
                field -> requireNonNull(data.get(field.name())));
    }

    @SuppressWarnings("ReferenceEquality") // A deferred event's payload may be an equal copy.
    private boolean isTheCuesOwn(Object payload) {
        return payload == sent;
    }

    private static @Nullable String stateOrNull(Supplier<String> state) {
        try {
            return state.get();
        } catch (IllegalStateException hasNoOneAnswer) {
            return null;
        }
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
            calls.clear();
            sent = cue < 0 ? null : script.cues().get(cue).payload();
            String verdict = verdict(instance, cue < 0 ? null : script.cues().get(cue));
            scenes.add(new Scene(
                    new Observation(
                            verdict,
                            applied.stream().map(stage.program()::strideOf).toList(),
                            applied.stream()
                                    .flatMap(step -> step.dropped().stream())
                                    .toList(),
                            instance.row(),
                            List.copyOf(calls)),
                    instance.interpreter().data()));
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
