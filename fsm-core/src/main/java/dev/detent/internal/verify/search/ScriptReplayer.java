package dev.detent.internal.verify.search;

import dev.detent.Call;
import dev.detent.Outcome;
import dev.detent.StepFailedException;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Field;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.simulate.SimulatedInstance;
import dev.detent.internal.simulate.Simulator;
import dev.detent.internal.step.LinkedWorkflow;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Macrostep;
import dev.detent.internal.table.Stimulus;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Replays scripts on the interpreter, to confirm what a search has found. This class is not thread-safe. */
public final class ScriptReplayer {
    /** What one stimulus did to the instance, and the instance's data and pending work afterwards. */
    public record StepRecord(Observation observation, Map<String, Object> data, PendingWork pendingWork) {}

    private final Table table;
    private final Simulator<String, String, Object> simulator;
    private final List<JavaCall> calls = new ArrayList<>();

    /** The payload of the stimulus that is being replayed. */
    private @Nullable Object sentPayload;

    private @Nullable ScriptReplayer wholeChart;

    /** The configuration in which the latest replay ended. */
    private Configuration end = Configuration.of();

    public ScriptReplayer(Definition definition, Table table) {
        this.table = table;
        simulator = Simulator.observed(
                definition, table, (code, call) -> calls.add(new JavaCall(code, call == null ? null : view(call))));
    }

    /**
     * Returns a replayer for a table of the compilation. If the table has only some runs of a chart on bit sets, the
     * replayer confirms only those that the whole chart takes in the same way: there a timer of a waiting group can
     * fire.
     */
    public static ScriptReplayer of(Compilation compilation, Table table) {
        ScriptReplayer replayer = new ScriptReplayer(compilation.definition(), table);
        if (compilation.table().chart() != null) {
            replayer.wholeChart = new ScriptReplayer(compilation.definition(), compilation.table());
        }
        return replayer;
    }

    private JavaCall.View view(Call<String, String, Object> call) {
        Map<String, Object> data = call.data();
        Optional<Object> payload = Optional.ofNullable(call.payload())
                .map(callPayload -> isSentPayload(callPayload) ? JavaCall.SENT_PAYLOAD : callPayload);
        return new JavaCall.View(
                call.event(),
                () -> payload,
                stateOrNull(call::from),
                stateOrNull(call::to),
                Set.copyOf(Field.names(table.fields().data())),
                field -> data.getOrDefault(field.name(), Field.NO_VALUE));
    }

    @SuppressWarnings("ReferenceEquality") // A deferred event's payload may be an equal copy.
    private boolean isSentPayload(Object payload) {
        return payload == sentPayload;
    }

    private static @Nullable String stateOrNull(Supplier<String> state) {
        try {
            return state.get();
        } catch (IllegalStateException noSingleState) {
            return null;
        }
    }

    /**
     * Replays a script, and returns a record for the start and for each stimulus, up to and including the first that
     * fails. Returns an empty list if the script's starting data does not fit the workflow, or if the whole chart does
     * not confirm the run.
     */
    public List<StepRecord> play(TestScript script) {
        List<StepRecord> stepRecords = new ArrayList<>();
        List<Outcome.Applied<String, String>> applied = new ArrayList<>();
        SimulatedInstance<String, String, Object> instance;
        try {
            instance = simulator.prepare(script.trace(""), this, applied::add);
        } catch (BadValueException doesNotFit) {
            return List.of();
        }
        for (int stimulus = -1; stimulus < script.stimuli().size(); stimulus++) {
            calls.clear();
            sentPayload = stimulus < 0 ? null : script.stimuli().get(stimulus).payload();
            String verdict =
                    verdict(instance, stimulus < 0 ? null : script.stimuli().get(stimulus));
            stepRecords.add(new StepRecord(
                    new Observation(
                            verdict,
                            applied.stream()
                                    .map(simulator.linkedWorkflow()::macrostepOf)
                                    .toList(),
                            applied.stream()
                                    .flatMap(step -> step.messages().stream())
                                    .map(message -> Observation.message(message.name(), message.payload()))
                                    .toList(),
                            applied.stream()
                                    .flatMap(step -> step.dropped().stream())
                                    .toList(),
                            instance.row(),
                            List.copyOf(calls)),
                    instance.interpreter().data(),
                    instance.interpreter().pendingWork()));
            applied.clear();
            if (verdict.equals(Observation.FAILED)) {
                break;
            }
        }
        end = instance.interpreter().configuration();
        boolean isReal = wholeChart == null
                || (wholeChart.play(script).size() == stepRecords.size() && wholeChart.end.equals(end));
        return isReal ? stepRecords : List.of();
    }

    /**
     * Returns the script without the ends of children that have ended by themselves. A search lets any child end in any
     * way, but a replay runs the real ones.
     */
    public TestScript withoutIgnoredSteps(TestScript script) {
        if (script.stimuli().stream().allMatch(stimulus -> stimulus.child().isEmpty())) {
            return script;
        }
        List<Stimulus> kept = new ArrayList<>();
        SimulatedInstance<String, String, Object> instance = simulator.prepare(script.trace(""), this, step -> {});
        boolean hasFailed = verdict(instance, null).equals(Observation.FAILED);
        for (Stimulus stimulus : script.stimuli()) {
            if (!hasFailed && !instance.ignores(stimulus)) {
                kept.add(stimulus);
                hasFailed = verdict(instance, stimulus).equals(Observation.FAILED);
            }
        }
        return new TestScript(kept, script.data(), script.guards(), script.context());
    }

    private String verdict(SimulatedInstance<String, String, Object> instance, @Nullable Stimulus stimulus) {
        try {
            if (stimulus == null) {
                instance.start();
                return Observation.TAKEN;
            }
            Outcome<?, ?> outcome = instance.take(stimulus).orElse(null);
            if (outcome instanceof Outcome.Refused<?, ?> refused) {
                return switch (refused.why()) {
                    case BAD_PAYLOAD -> Observation.BAD_PAYLOAD;
                    case GUARD -> Observation.refusalByGuard(LinkedWorkflow.declaredReasonOf(refused));
                    default -> Observation.REFUSED;
                };
            }

            return outcome instanceof Outcome.Deferred ? Observation.DEFERRED : Observation.TAKEN;
        } catch (StepFailedException failure) {
            return Observation.FAILED;
        } catch (BadValueException result) {
            return Observation.BAD_PAYLOAD;
        }
    }

    public static List<Macrostep> steps(List<StepRecord> stepRecords) {
        return stepRecords.stream()
                .flatMap(stepRecord -> stepRecord.observation().steps().stream())
                .toList();
    }

    public String route(List<StepRecord> stepRecords) {
        return table.route(
                table.start().target(),
                steps(stepRecords).stream()
                        .flatMap(step -> step.edges().stream())
                        .skip(1)
                        .toList());
    }
}
