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
import dev.detent.internal.model.Definition;
import dev.detent.internal.step.Bindings;
import dev.detent.internal.step.Naming;
import dev.detent.internal.step.Observers;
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
final class Simulation implements Listener<String, String, Void> {
    private final Workflow<String, String, Void> workflow;
    private final Set<String> events;
    private final List<String> actions = new ArrayList<>();
    private final List<String> emitted = new ArrayList<>();
    private @Nullable Instance<String, String, Void> instance;

    Simulation(Compilation compilation, Map<String, Boolean> answers) {
        Definition definition = compilation.definition();
        Map<String, Guard<String, String, Void>> guards = new LinkedHashMap<>();
        definition.guards().forEach(name -> guards.put(name.text(), call -> answers.getOrDefault(name.text(), true)));
        for (String name : answers.keySet()) {
            if (!guards.containsKey(name)) {
                throw new WrongCallException(
                        "unknown guard " + quote(name) + "; " + Suggestion.help(name, guards.keySet(), "guards"));
            }
        }
        Map<String, Action<String, String, Void>> noting = new HashMap<>();
        definition.actions().forEach(name -> noting.put(name.text(), call -> actions.add(name.text())));
        Naming<String> names = new Naming<>(String.class);
        workflow = new CompiledWorkflow<>(
                compilation, new Bindings<>(names, names, Void.class, guards, noting), Observers.of(this));
        events = Set.copyOf(workflow.events());
    }

    boolean hasEvent(String name) {
        return events.contains(name);
    }

    StepReport start() {
        try {
            instance = workflow.start();
            return report(null, List.of(), null, null);
        } catch (StepFailedException failure) {
            return report(null, List.of(), null, failure);
        }
    }

    /** Call only after a start that did not fail. */
    StepReport send(String event) {
        List<String> before = requireNonNull(instance).states();
        try {
            return report(event, before, instance.fire(event), null);
        } catch (StepFailedException failure) {
            return report(event, before, null, failure);
        }
    }

    @Override
    public void emitted(InstanceView<String, Void> view, String message) {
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
                instance != null && instance.isAccepting(),
                instance != null && instance.isDone(),
                outcome instanceof Outcome.Refused<String, String> refused ? refused : null,
                failure == null ? null : failure.getMessage());
        actions.clear();
        emitted.clear();
        return report;
    }
}
