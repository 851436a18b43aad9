package dev.detent.internal.run;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.detent.EmittedMessage;
import dev.detent.Outcome;
import dev.detent.Run;
import dev.detent.StepFailedException;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.SensitiveValues;
import dev.detent.internal.expr.Slots;
import dev.detent.internal.model.DeclaredWorkflow;
import dev.detent.internal.model.RuntimeFields;
import dev.detent.internal.pending.Emission;
import dev.detent.internal.run.StepReport.Verdict;
import dev.detent.internal.simulate.SimulatedInstance;
import dev.detent.internal.simulate.Simulator;
import dev.detent.internal.table.ChildWorkflow;
import dev.detent.internal.table.Stimulus;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TaskPlan;
import dev.detent.internal.table.WorkflowFields;
import dev.detent.internal.time.Timestamps;
import dev.detent.internal.verify.rules.ProvenRuleEnforcer;
import dev.detent.model.FieldModel;
import dev.detent.model.WorkflowModel;
import dev.detent.testing.SimulatedStep;
import dev.detent.testing.SimulatedStep.Kind;
import dev.detent.testing.Simulation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs one instance on the real interpreter. Java guards give the answers that the user has set, and actions only
 * record their names.
 */
public final class SimulatedRun implements Simulation {
    /** Bounds the time and the memory of a run that a tool replays often. */
    private static final int MAX_STEPS = 100_000;

    private final Compilation compilation;
    private final StepParser parser;
    private final Simulator<String, String, Object> simulator;
    private final WorkflowFields fields;
    private final Set<String> guards = new LinkedHashSet<>();
    private final Set<String> events = new HashSet<>();
    private final Set<String> tasks = new HashSet<>();
    private final Map<String, Field> contextFields = new LinkedHashMap<>();
    private final Set<String> workflows = new HashSet<>();
    private boolean hasSensitiveFields;
    private @Nullable WorkflowModel model;
    private final List<String> actions = new ArrayList<>();
    private final List<EmittedMessage> emitted = new ArrayList<>();
    private final List<String> dropped = new ArrayList<>();
    private @Nullable SimulatedInstance<String, String, Object> instance;

    public SimulatedRun(Compilation compilation, Limits limits) {
        this.compilation = compilation;
        simulator = Simulator.withoutJava(
                compilation.definition(),
                compilation.table(),
                new ProvenRuleEnforcer(compilation, Limits.DEFAULT),
                actions::add);

        fields = compilation.table().fields();
        addNamesOf(compilation.asChild());
        parser = new StepParser(events, tasks, guards, hasSensitiveFields, limits);
    }

    /** Collects the names that steps can use, of a workflow and of its descendants. */
    private void addNamesOf(ChildWorkflow workflow) {
        if (workflows.add(workflow.name())) {
            Table table = workflow.table();
            workflow.definition().guards().map(Name::text).forEach(guards::add);
            events.addAll(table.events());
            table.schedule().javaTasks().map(TaskPlan::name).forEach(tasks::add);
            table.fields().context().forEach(field -> contextFields.putIfAbsent(field.name(), field));
            hasSensitiveFields |= table.hasSensitiveFields();
            table.schedule().childWorkflows().forEach(this::addNamesOf);
        }
    }

    public StepParser parser() {
        return parser;
    }

    /** Sets the time at which the next instance starts. */
    public void startAt(Instant time) {
        simulator.startAt(time);
    }

    @Override
    public WorkflowModel model() {
        if (model == null) {
            model = DeclaredWorkflow.of(compilation);
        }
        return model;
    }

    @Override
    public SimulatedStep start(String data, String context, Map<String, Boolean> answers) {
        instance = null;
        simulator.limitSteps(MAX_STEPS);
        answers.keySet().forEach(parser::requireGuard);
        Map<String, Object> contextValues = parser.parseMap("the context", context);
        checkContext(contextValues);
        return start(new Trace(List.of(), "", parser.parseMap("the data", data), answers, contextValues, true));
    }

    @Override
    public List<String> guardNames() {
        return List.copyOf(guards);
    }

    @Override
    public List<FieldModel> contextFields() {
        return RuntimeFields.modelsOf(
                List.copyOf(contextFields.values()),
                compilation.definition().name().place());
    }

    @Override
    public boolean hasSensitiveFields() {
        return hasSensitiveFields;
    }

    @Override
    public SimulatedStep take(String step) {
        Stimulus parsed = parser.parse(step);
        try {
            return take(parsed);
        } catch (Simulator.StepLimitException tooLong) {
            instance = null;
            throw new IllegalArgumentException(
                    "the run would have more than " + MessageText.count(MAX_STEPS, "step")
                            + "; wait for a shorter time",
                    tooLong);
        }
    }

    @Override
    public List<Simulation.Input> inputs() {
        return instance == null ? List.of() : SimulatedInput.allOf(instance, compilation.definition());
    }

    @Override
    public Optional<Instant> nextDeadline() {
        return instance == null ? Optional.empty() : instance.nextDeadlineInFamily();
    }

    /**
     * Checks the names and types of the given context values. A field may be left without a value, which fails only a
     * step that reads the field.
     */
    public void checkContext(Map<String, Object> given) {
        List<Field> givenFields = contextFields.values().stream()
                .filter(field -> given.containsKey(field.name()))
                .toList();
        try {
            Slots.exactly(
                    givenFields.size() == given.size() ? givenFields : List.copyOf(contextFields.values()), given);
        } catch (BadValueException bad) {
            throw new BadValueException("in the context, " + bad.getMessage());
        }
    }

    /** Returns the keys of the step's payload that the workflow does not declare for that step. */
    public List<String> undeclaredPayloadKeys(Stimulus step) {
        Map<String, Object> payload = requireNonNullElse(step.payload(), Map.of());
        return fieldsOf(step)
                .map(Field::names)
                .map(declared -> payload.keySet().stream()
                        .filter(key -> !declared.contains(key))
                        .toList())
                .orElse(List.of());
    }

    /** Returns the fields that the step can give values, or empty if the step is for a child that does not exist. */
    private Optional<List<Field>> fieldsOf(Stimulus step) {
        return step.kind() == Stimulus.Kind.CONTEXT
                ? Optional.of(List.copyOf(contextFields.values()))
                : started()
                        .descendant(step.child())
                        .map(own -> SimulatedInput.fieldsOf(own.interpreter().table(), step));
    }

    private SimulatedInstance<String, String, Object> started() {
        if (instance == null) {
            throw new IllegalStateException("no instance has started");
        }
        return instance;
    }

    /** Starts an instance, or throws {@link BadValueException} if the data does not fit. */
    public StepReport start(Run values) {
        SimulatedInstance<String, String, Object> unstarted = simulator.prepare(values, this, step -> {
            for (EmittedMessage message : step.messages()) {
                Map<String, Object> masked = ((Emission) message).masked();
                emitted.add(new Emission(message.name(), masked, masked));
            }
            dropped.addAll(step.dropped());
        });
        return report(Optional.empty(), Map.of(), () -> {
            unstarted.start();
            instance = unstarted;
            return Verdict.of(Kind.STARTED);
        });
    }

    /** Runs one step and returns its report. Call this method only after a start that did not fail. */
    public StepReport take(Stimulus step) {
        SimulatedInstance<String, String, Object> run = started();
        if (step.kind() == Stimulus.Kind.CONTEXT) {
            checkContext(requireNonNull(step.payload()));
        }
        boolean passesTime = step.kind() == Stimulus.Kind.WAIT || step.kind() == Stimulus.Kind.OUTAGE;
        if (passesTime && !Timestamps.fits(step.time().after(simulator.now()))) {
            throw new BadValueException(
                    "the step " + quote(step.textWithoutPayload()) + " would take the clock beyond the year 9999");
        }
        List<Field> declared = fieldsOf(step).orElse(List.of());
        Map<String, Object> payload = new LinkedHashMap<>(requireNonNullElse(step.payload(), Map.of()));
        payload.keySet().retainAll(Field.names(declared));
        for (Field field : declared) {
            payload.computeIfPresent(field.name(), (name, given) -> typed(field, given));
        }
        return report(
                Optional.of(step.textWithoutPayload()),
                SensitiveValues.masked(declared, payload),
                () -> StepRefusals.of(run, step).orElseGet(() -> verdict(run, step, passesTime)));
    }

    /** Returns the value in its field's type or, if it does not fit, its text. */
    private static Object typed(Field field, Object given) {
        try {
            return field.accept(given);
        } catch (BadValueException misfit) {
            return given.toString();
        }
    }

    private static Verdict verdict(SimulatedInstance<?, ?, ?> run, Stimulus step, boolean passesTime) {
        boolean endsWork = List.of(Stimulus.Kind.DONE, Stimulus.Kind.FAILED, Stimulus.Kind.END)
                .contains(step.kind());
        Outcome<?, ?> outcome;
        try {
            outcome = run.take(step).orElse(null);
        } catch (BadValueException bad) {
            return Verdict.refused(
                    Outcome.Why.BAD_PAYLOAD,
                    bad.getMessage(),
                    run.descendant(step.child()).orElseThrow().interpreter().allowedEvents());
        }
        if (outcome instanceof Outcome.Refused<?, ?> refused) {
            return Verdict.refused(refused.why(), refused.reason(), refused.allowed());
        }
        if (outcome != null) {
            return Verdict.of(outcome.isApplied() ? Kind.APPLIED : Kind.DEFERRED);
        }
        return Verdict.of(endsWork ? Kind.APPLIED : passesTime ? Kind.WAITED : Kind.SET);
    }

    private StepReport report(Optional<String> name, Map<String, Object> payload, Supplier<Verdict> step) {
        List<String> before =
                instance == null ? List.of() : instance.interpreter().states();
        Verdict verdict;
        try {
            verdict = step.get();
        } catch (StepFailedException failure) {
            verdict = new Verdict(Kind.FAILED, null, failure.getMessage(), List.of());
        }
        StepReport report = new StepReport(
                name,
                payload,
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
                instance == null ? List.of() : instance.runningTasks(),
                instance == null ? List.of() : instance.parkedWork(),
                instance == null ? Map.of() : instance.childStates(),
                instance != null && instance.interpreter().isAccepting(),
                instance != null && instance.interpreter().isDone());
        Stream.of(actions, emitted, dropped).forEach(List::clear);
        return report;
    }
}
