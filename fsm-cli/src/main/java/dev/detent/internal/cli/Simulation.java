package dev.detent.internal.cli;

import static dev.detent.internal.diagnostic.Words.quote;
import static java.util.Objects.requireNonNull;

import dev.detent.Action;
import dev.detent.Guard;
import dev.detent.Outcome;
import dev.detent.StepFailedException;
import dev.detent.internal.cli.StepReport.Kind;
import dev.detent.internal.cli.StepReport.Verdict;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.Suggestion;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Getter;
import dev.detent.internal.expr.Slots;
import dev.detent.internal.model.Definition;
import dev.detent.internal.step.Bindings;
import dev.detent.internal.step.Cue;
import dev.detent.internal.step.Naming;
import dev.detent.internal.step.Position;
import dev.detent.internal.step.Positions;
import dev.detent.internal.step.Program;
import dev.detent.internal.step.Rehearsal;
import dev.detent.internal.table.Duties;
import dev.detent.internal.table.TaskPlan;
import dev.detent.testing.ManualClock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One instance on the real interpreter, with guards that answer as they are told and actions that only note their
 * names.
 */
final class Simulation {
    private final Program<String, String, Object> program;
    private final ManualClock clock = new ManualClock();
    private final Map<String, List<Field>> results = new LinkedHashMap<>();
    private final List<String> actions = new ArrayList<>();
    private final List<String> emitted = new ArrayList<>();
    private final List<String> dropped = new ArrayList<>();
    private @Nullable Rehearsal<String, String, Object> instance;

    Simulation(Compilation compilation, Map<String, Boolean> answers, Map<String, Object> context) {
        Definition definition = compilation.definition();
        Map<String, Guard<String, String, Object>> guards = new LinkedHashMap<>();
        definition.guards().forEach(name -> guards.put(name.text(), call -> answers.getOrDefault(name.text(), true)));
        for (String name : answers.keySet()) {
            if (!guards.containsKey(name)) {
                throw new WrongCallException(
                        "unknown guard " + quote(name) + "; " + Suggestion.help(name, guards.keySet(), "guards"));
            }
        }
        Map<String, Action<String, String, Object>> noting = new HashMap<>();
        definition.actions().forEach(name -> noting.put(name.text(), call -> actions.add(name.text())));
        Naming<String> names = new Naming<>(String.class);
        program = new Program<>(
                compilation.table(),
                new Bindings<>(
                        names, names, Object.class, guards, noting, Map.of(), accessors(compilation, context), clock));
        program.table().schedule().duties().values().stream()
                .map(Duties::task)
                .filter(Objects::nonNull)
                .forEach(task -> results.computeIfAbsent(task.name(), name -> new ArrayList<>())
                        .addAll(task.result()));
    }

    /** Each field gives the value that it was told; one that was told none fails the step that reads it. */
    private static Map<String, Getter> accessors(Compilation compilation, Map<String, Object> given) {
        List<Field> fields = compilation.table().variables().context();
        List<Field> told =
                fields.stream().filter(field -> given.containsKey(field.name())).toList();
        try {
            Slots.exactly(told.size() == given.size() ? told : fields, given);
        } catch (BadValueException bad) {
            throw new WrongCallException("in --context, " + bad.getMessage());
        }
        Map<String, Getter> accessors = new HashMap<>();
        for (Field field : fields) {
            accessors.put(
                    field.name(),
                    new Getter(
                            Object.class,
                            context -> {
                                if (!given.containsKey(field.name()) && field.defaultValue() == null) {
                                    throw new BadValueException(
                                            quote(field.name()) + " is missing; give it with --context");
                                }
                                return given.get(field.name());
                            },
                            null));
        }
        return accessors;
    }

    Steps steps(Limits limits) {
        return new Steps(Set.copyOf(program.events()), results.keySet(), limits);
    }

    /** The keys of the step's payload that are not declared for it. */
    List<String> undeclared(Cue step) {
        List<String> declared = Field.names(
                switch (step.kind()) {
                    case EVENT, WAIT -> program.table().variables().payloadOf(step.name());
                    case DONE -> results.getOrDefault(step.name(), List.of());
                    case FAILED -> List.of(TaskPlan.ERROR);
                });
        Map<String, Object> payload = step.payload();
        return payload == null
                ? List.of()
                : payload.keySet().stream()
                        .filter(key -> !declared.contains(key))
                        .toList();
    }

    StepReport start(Map<String, Object> data) {
        Position position;
        try {
            position = new Positions<>(program).start(data);
        } catch (BadValueException bad) {
            throw new WrongCallException(bad.getMessage() + " (set data with --data, as in --data '{amount: 5}')");
        }
        return report(null, () -> {
            Rehearsal<String, String, Object> started =
                    new Rehearsal<>(program, this, position, clock::advance, step -> {
                        emitted.addAll(step.emitted());
                        dropped.addAll(step.dropped());
                    });
            started.start();
            instance = started;
            return Verdict.of(Kind.STARTED);
        });
    }

    /** Call only after a start that did not fail. */
    StepReport take(Cue step) {
        Rehearsal<String, String, Object> run = requireNonNull(instance);
        return report(step.head(), () -> switch (step.kind()) {
            case EVENT -> verdict(run.send(step.name(), step.payload()));
            case WAIT -> {
                run.pass(step.time());
                yield Verdict.of(Kind.WAITED);
            }
            case DONE, FAILED -> end(run, step);
        });
    }

    private static Verdict verdict(Outcome<String, String> outcome) {
        if (outcome instanceof Outcome.Refused<String, String> refused) {
            return Verdict.refused(refused.why(), refused.reason(), refused.allowed());
        }
        return Verdict.of(outcome.isApplied() ? Kind.APPLIED : Kind.DEFERRED);
    }

    private Verdict end(Rehearsal<String, String, Object> run, Cue step) {
        List<String> allowed = program.allowedIn(run.row());
        if (!results.containsKey(step.name())) {
            return Verdict.refused(
                    Outcome.Why.UNKNOWN_EVENT,
                    "the workflow has no task " + quote(step.name()) + " ("
                            + Suggestion.help(step.name(), results.keySet(), "tasks") + ")",
                    allowed);
        }
        try {
            return run.end(step)
                    ? Verdict.of(Kind.APPLIED)
                    : Verdict.refused(
                            run.isDone() ? Outcome.Why.FINISHED : Outcome.Why.NOT_ALLOWED,
                            "the task " + quote(step.name()) + " is not running, so its result would be late",
                            allowed);
        } catch (BadValueException bad) {
            return Verdict.refused(Outcome.Why.BAD_PAYLOAD, bad.getMessage(), allowed);
        }
    }

    private StepReport report(@Nullable String event, Supplier<Verdict> step) {
        List<String> before = instance == null ? List.of() : instance.states();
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
                instance == null ? List.of() : instance.states(),
                List.copyOf(actions),
                List.copyOf(emitted),
                List.copyOf(dropped),
                instance == null ? Map.of() : instance.data(),
                instance != null && instance.isAccepting(),
                instance != null && instance.isDone());
        Stream.of(actions, emitted, dropped).forEach(List::clear);
        return report;
    }
}
