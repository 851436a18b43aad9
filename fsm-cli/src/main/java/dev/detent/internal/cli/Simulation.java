package dev.detent.internal.cli;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;

import dev.detent.Outcome;
import dev.detent.Run;
import dev.detent.StepFailedException;
import dev.detent.internal.cli.StepReport.Kind;
import dev.detent.internal.cli.StepReport.Verdict;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.SensitiveValues;
import dev.detent.internal.expr.Slots;
import dev.detent.internal.simulate.SimulatedInstance;
import dev.detent.internal.simulate.Simulator;
import dev.detent.internal.step.Emission;
import dev.detent.internal.table.StateSchedule;
import dev.detent.internal.table.Stimulus;
import dev.detent.internal.table.TaskPlan;
import dev.detent.internal.table.WorkflowFields;
import dev.detent.internal.time.Timestamps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs one instance on the real interpreter for {@code fsm run}. Java guards give the answers that the user has set,
 * and actions only record their names.
 */
final class Simulation {
    private final Simulator<String, String, Object> simulator;
    private final WorkflowFields fields;
    private final Set<String> guards;
    private final Map<String, List<Field>> taskResultFields = new LinkedHashMap<>();
    private final List<String> actions = new ArrayList<>();
    private final List<Emission> emitted = new ArrayList<>();
    private final List<String> dropped = new ArrayList<>();
    private @Nullable SimulatedInstance<String, String, Object> instance;

    Simulation(Compilation compilation, Instant start) {
        simulator = Simulator.withoutJava(compilation.definition(), compilation.table(), actions::add);
        simulator.startAt(start);
        fields = compilation.table().fields();
        guards = compilation.definition().guards().map(Name::text).collect(Collectors.toCollection(LinkedHashSet::new));
        compilation.table().schedule().stateSchedules().values().stream()
                .map(StateSchedule::task)
                .filter(Objects::nonNull)
                .forEach(task -> taskResultFields
                        .computeIfAbsent(task.name(), name -> new ArrayList<>())
                        .addAll(task.result()));
    }

    StepParser stepParser(Limits limits) {
        return new StepParser(
                Set.copyOf(simulator.linkedWorkflow().events()),
                taskResultFields.keySet(),
                guards,
                simulator.linkedWorkflow().table().hasSensitiveFields(),
                limits);
    }

    /**
     * Checks the names and types of the given context values. A field may be left without a value, which fails only a
     * step that reads the field.
     */
    void checkContext(Map<String, Object> given) {
        List<Field> givenFields = fields.context().stream()
                .filter(field -> given.containsKey(field.name()))
                .toList();
        try {
            Slots.exactly(givenFields.size() == given.size() ? givenFields : fields.context(), given);
        } catch (BadValueException bad) {
            throw new UsageException("in the context, " + bad.getMessage());
        }
    }

    /** Returns the keys of the step's payload that the workflow does not declare for that step. */
    List<String> undeclaredPayloadKeys(Stimulus step) {
        List<String> declared = Field.names(
                switch (step.kind()) {
                    case EVENT -> fields.payloadOf(step.name());
                    case DONE -> taskResultFields.getOrDefault(step.name(), List.of());
                    case FAILED -> List.of(TaskPlan.ERROR);
                    case WAIT, OUTAGE, COMPLETION, GUARD_TRUE, GUARD_FALSE, CONTEXT -> fields.context();
                });
        Map<String, Object> payload = step.payload();
        return payload == null
                ? List.of()
                : payload.keySet().stream()
                        .filter(key -> !declared.contains(key))
                        .toList();
    }

    StepReport start(Run values) {
        SimulatedInstance<String, String, Object> unstarted;
        try {
            unstarted = simulator.prepare(values, this, step -> {
                step.messages().forEach(message -> emitted.add((Emission) message));
                dropped.addAll(step.dropped());
            });
        } catch (BadValueException bad) {
            throw new UsageException(bad.getMessage() + " (set data with --data, as in --data '{amount: 5}')");
        }
        return report(null, () -> {
            unstarted.start();
            instance = unstarted;
            return Verdict.of(Kind.STARTED);
        });
    }

    /** Runs one step and returns its report. Call this method only after a start that did not fail. */
    StepReport take(Stimulus step) {
        SimulatedInstance<String, String, Object> run = requireNonNull(instance);
        if (step.kind() == Stimulus.Kind.CONTEXT) {
            checkContext(requireNonNull(step.payload()));
        }
        boolean passesTime = step.kind() == Stimulus.Kind.WAIT || step.kind() == Stimulus.Kind.OUTAGE;
        if (passesTime && !Timestamps.fits(step.time().after(simulator.now()))) {
            throw new UsageException(
                    "the step " + quote(step.textWithoutPayload()) + " would take the clock beyond the year 9999");
        }
        return report(
                step.textWithoutPayload(),
                () -> step.kind() == Stimulus.Kind.DONE || step.kind() == Stimulus.Kind.FAILED
                        ? endTask(run, step)
                        : run.take(step)
                                .map(Simulation::verdict)
                                .orElse(Verdict.of(passesTime ? Kind.WAITED : Kind.SET)));
    }

    private static Verdict verdict(Outcome<String, String> outcome) {
        if (outcome instanceof Outcome.Refused<String, String> refused) {
            return Verdict.refused(refused.why(), refused.reason(), refused.allowed());
        }
        return Verdict.of(outcome.isApplied() ? Kind.APPLIED : Kind.DEFERRED);
    }

    private Verdict endTask(SimulatedInstance<String, String, Object> run, Stimulus step) {
        List<String> allowed = run.interpreter().allowedEvents();
        if (!taskResultFields.containsKey(step.name())) {
            return Verdict.refused(
                    Outcome.Why.UNKNOWN_EVENT,
                    "the workflow has no task " + quote(step.name()) + " ("
                            + NameSuggester.help(step.name(), taskResultFields.keySet(), "tasks") + ")",
                    allowed);
        }
        if (run.running(step.name()).isEmpty()) {
            return Verdict.refused(
                    run.interpreter().isDone() ? Outcome.Why.FINISHED : Outcome.Why.NOT_ALLOWED,
                    "the task " + quote(step.name()) + " is not running, so its result would be late",
                    allowed);
        }
        try {
            run.take(step);
            return Verdict.of(Kind.APPLIED);
        } catch (BadValueException bad) {
            return Verdict.refused(Outcome.Why.BAD_PAYLOAD, bad.getMessage(), allowed);
        }
    }

    private StepReport report(@Nullable String event, Supplier<Verdict> step) {
        List<String> before =
                instance == null ? List.of() : instance.interpreter().states();
        Verdict verdict;
        try {
            verdict = step.get();
        } catch (StepFailedException failure) {
            verdict = new Verdict(Kind.FAILED, null, failure.getMessage(), List.of());
        }
        StepReport report = new StepReport(
                event,
                simulator.now(),
                verdict,
                before,
                instance == null ? List.of() : instance.interpreter().states(),
                List.copyOf(actions),
                List.copyOf(emitted),
                List.copyOf(dropped),
                instance == null
                        ? Map.of()
                        : SensitiveValues.masked(
                                fields.data(), instance.interpreter().data()),
                instance != null && instance.interpreter().isAccepting(),
                instance != null && instance.interpreter().isDone());
        Stream.of(actions, emitted, dropped).forEach(List::clear);
        return report;
    }
}
