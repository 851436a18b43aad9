package dev.detent.internal.cli;

import static dev.detent.internal.diagnostic.Words.quote;
import static java.util.Objects.requireNonNull;

import dev.detent.Outcome;
import dev.detent.Run;
import dev.detent.StepFailedException;
import dev.detent.internal.cli.StepReport.Kind;
import dev.detent.internal.cli.StepReport.Verdict;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.Suggestion;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Slots;
import dev.detent.internal.model.Name;
import dev.detent.internal.step.Cue;
import dev.detent.internal.step.Rehearsal;
import dev.detent.internal.step.Stage;
import dev.detent.internal.table.Duties;
import dev.detent.internal.table.TaskPlan;
import dev.detent.internal.table.Variables;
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
 * One instance on the real interpreter, with guards that answer as they are told and actions that only note their
 * names.
 */
final class Simulation {
    private final Stage<String, String, Object> stage;
    private final Variables variables;
    private final Set<String> guards;
    private final Map<String, List<Field>> results = new LinkedHashMap<>();
    private final List<String> actions = new ArrayList<>();
    private final List<String> emitted = new ArrayList<>();
    private final List<String> dropped = new ArrayList<>();
    private @Nullable Rehearsal<String, String, Object> instance;

    Simulation(Compilation compilation) {
        stage = Stage.bare(compilation.definition(), compilation.table(), actions::add);
        variables = compilation.table().variables();
        guards = compilation.definition().guards().map(Name::text).collect(Collectors.toCollection(LinkedHashSet::new));
        compilation.table().schedule().duties().values().stream()
                .map(Duties::task)
                .filter(Objects::nonNull)
                .forEach(task -> results.computeIfAbsent(task.name(), name -> new ArrayList<>())
                        .addAll(task.result()));
    }

    Steps steps(Limits limits) {
        return new Steps(Set.copyOf(stage.program().events()), results.keySet(), guards, limits);
    }

    /** A field that is given no value fails only the step that reads it. */
    void checkContext(Map<String, Object> given) {
        List<Field> told = variables.context().stream()
                .filter(field -> given.containsKey(field.name()))
                .toList();
        try {
            Slots.exactly(told.size() == given.size() ? told : variables.context(), given);
        } catch (BadValueException bad) {
            throw new WrongCallException("in the context, " + bad.getMessage());
        }
    }

    /** The keys of the step's payload that are not declared for it. */
    List<String> undeclared(Cue step) {
        List<String> declared = Field.names(
                switch (step.kind()) {
                    case EVENT -> variables.payloadOf(step.name());
                    case DONE -> results.getOrDefault(step.name(), List.of());
                    case FAILED -> List.of(TaskPlan.ERROR);
                    case WAIT, COMPLETION, HOLDS, FAILS, CONTEXT -> variables.context();
                });
        Map<String, Object> payload = step.payload();
        return payload == null
                ? List.of()
                : payload.keySet().stream()
                        .filter(key -> !declared.contains(key))
                        .toList();
    }

    StepReport start(Run values) {
        Rehearsal<String, String, Object> unstarted;
        try {
            unstarted = stage.prepare(values, this, step -> {
                emitted.addAll(step.emitted());
                dropped.addAll(step.dropped());
            });
        } catch (BadValueException bad) {
            throw new WrongCallException(bad.getMessage() + " (set data with --data, as in --data '{amount: 5}')");
        }
        return report(null, () -> {
            unstarted.start();
            instance = unstarted;
            return Verdict.of(Kind.STARTED);
        });
    }

    /** Call only after a start that did not fail. */
    StepReport take(Cue step) {
        Rehearsal<String, String, Object> run = requireNonNull(instance);
        if (step.kind() == Cue.Kind.CONTEXT) {
            checkContext(requireNonNull(step.payload()));
        }
        return report(
                step.head(),
                () -> step.kind() == Cue.Kind.DONE || step.kind() == Cue.Kind.FAILED
                        ? end(run, step)
                        : run.take(step)
                                .map(Simulation::verdict)
                                .orElse(Verdict.of(step.kind() == Cue.Kind.WAIT ? Kind.WAITED : Kind.SET)));
    }

    private static Verdict verdict(Outcome<String, String> outcome) {
        if (outcome instanceof Outcome.Refused<String, String> refused) {
            return Verdict.refused(refused.why(), refused.reason(), refused.allowed());
        }
        return Verdict.of(outcome.isApplied() ? Kind.APPLIED : Kind.DEFERRED);
    }

    private Verdict end(Rehearsal<String, String, Object> run, Cue step) {
        List<String> allowed = run.interpreter().allowedEvents();
        if (!results.containsKey(step.name())) {
            return Verdict.refused(
                    Outcome.Why.UNKNOWN_EVENT,
                    "the workflow has no task " + quote(step.name()) + " ("
                            + Suggestion.help(step.name(), results.keySet(), "tasks") + ")",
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
                verdict,
                before,
                instance == null ? List.of() : instance.interpreter().states(),
                List.copyOf(actions),
                List.copyOf(emitted),
                List.copyOf(dropped),
                instance == null ? Map.of() : instance.interpreter().data(),
                instance != null && instance.interpreter().isAccepting(),
                instance != null && instance.interpreter().isDone());
        Stream.of(actions, emitted, dropped).forEach(List::clear);
        return report;
    }
}
