package dev.detent.internal.cli;

import static dev.detent.internal.diagnostic.Words.quote;
import static java.util.Objects.requireNonNull;

import dev.detent.Action;
import dev.detent.Guard;
import dev.detent.Instance;
import dev.detent.InstanceView;
import dev.detent.Listener;
import dev.detent.Outcome;
import dev.detent.StepFailedException;
import dev.detent.Workflow;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.diagnostic.Suggestion;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Getter;
import dev.detent.internal.expr.Slots;
import dev.detent.internal.model.Definition;
import dev.detent.internal.step.Bindings;
import dev.detent.internal.step.Naming;
import dev.detent.internal.step.Observers;
import dev.detent.internal.table.Variables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One instance on the real runtime, with guards that answer as they are told and actions that only note their names.
 */
final class Simulation implements Listener<String, String, Object> {
    private final Workflow<String, String, Object> workflow;
    private final Set<String> events;
    private final Variables variables;
    private final List<String> actions = new ArrayList<>();
    private final List<String> emitted = new ArrayList<>();
    private @Nullable Instance<String, String, Object> instance;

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
        workflow = new CompiledWorkflow<>(
                compilation,
                new Bindings<>(names, names, Object.class, guards, noting, accessors(compilation, context)),
                Observers.of(this));
        variables = compilation.table().variables();
        events = Set.copyOf(workflow.events());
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

    /** The keys of the step's payload that its event does not declare. */
    List<String> undeclared(Step step) {
        List<String> declared = Field.names(variables.payloadOf(step.event()));
        Map<String, Object> payload = step.payload();
        return payload == null
                ? List.of()
                : payload.keySet().stream()
                        .filter(key -> !declared.contains(key))
                        .toList();
    }

    Set<String> events() {
        return events;
    }

    StepReport start(Map<String, Object> data) {
        try {
            instance = workflow.startWith(data, this);
            return report(null, List.of(), null, null);
        } catch (StepFailedException failure) {
            return report(null, List.of(), null, failure);
        } catch (BadValueException bad) {
            throw new WrongCallException(bad.getMessage() + " (set data with --data, as in --data '{amount: 5}')");
        }
    }

    /** Call only after a start that did not fail. */
    StepReport send(Step step) {
        String event = step.event();
        List<String> before = requireNonNull(instance).states();
        try {
            return report(event, before, instance.fire(event, step.payload()), null);
        } catch (StepFailedException failure) {
            return report(event, before, null, failure);
        }
    }

    @Override
    public void emitted(InstanceView<String, Object> view, String message) {
        emitted.add(message);
    }

    private StepReport report(
            @Nullable String event,
            List<String> before,
            @Nullable Outcome<String, String> outcome,
            @Nullable StepFailedException failure) {
        StepReport report = new StepReport(
                event,
                before,
                instance == null ? List.of() : instance.states(),
                List.copyOf(actions),
                List.copyOf(emitted),
                instance == null ? Map.of() : instance.data(),
                instance != null && instance.isAccepting(),
                instance != null && instance.isDone(),
                outcome instanceof Outcome.Refused<String, String> refused ? refused : null,
                failure == null ? null : failure.getMessage());
        actions.clear();
        emitted.clear();
        return report;
    }
}
