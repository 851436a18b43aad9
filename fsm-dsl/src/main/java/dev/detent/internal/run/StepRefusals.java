package dev.detent.internal.run;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Outcome;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.run.StepReport.Verdict;
import dev.detent.internal.simulate.SimulatedInstance;
import dev.detent.internal.table.StateHierarchy;
import dev.detent.internal.table.Stimulus;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TaskPlan;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Refuses the steps of {@code fsm run} that name a task or a child which is not running. */
final class StepRefusals {
    private StepRefusals() {}

    /** Returns the refusal, or empty if the step is for the instance to take. */
    static Optional<Verdict> of(SimulatedInstance<?, ?, ?> run, Stimulus step) {
        SimulatedInstance<?, ?, ?> addressee = run;
        for (String key : step.child()) {
            SimulatedInstance<?, ?, ?> child =
                    addressee.descendant(List.of(key)).orElse(null);
            if (child == null) {
                Set<String> keys = addressee.childStates().keySet();
                return refusal(
                        addressee,
                        Outcome.Why.NOT_ALLOWED,
                        "there is no child " + quote(key)
                                + (keys.isEmpty() ? " now" : " (" + NameSuggester.help(key, keys, "keys") + ")"));
            }
            addressee = child;
        }
        return switch (step.kind()) {
            case DONE, FAILED -> ofTask(addressee, step.name());
            case END -> ofEnd(addressee, step.name());
            default -> Optional.empty();
        };
    }

    private static Optional<Verdict> ofTask(SimulatedInstance<?, ?, ?> instance, String task) {
        List<String> tasks = instance.interpreter()
                .table()
                .schedule()
                .javaTasks()
                .map(TaskPlan::name)
                .distinct()
                .toList();
        if (!tasks.contains(task)) {
            return refusal(
                    instance,
                    Outcome.Why.UNKNOWN_EVENT,
                    "the workflow has no task " + quote(task) + " (" + NameSuggester.help(task, tasks, "tasks") + ")");
        }
        return instance.running(task).isPresent()
                ? Optional.empty()
                : refusal(
                        instance,
                        instance.interpreter().isDone() ? Outcome.Why.FINISHED : Outcome.Why.NOT_ALLOWED,
                        "the task " + quote(task) + " is not running, so its result would be late");
    }

    private static Optional<Verdict> ofEnd(SimulatedInstance<?, ?, ?> child, String state) {
        Table table = child.interpreter().table();
        List<String> finals = table.hierarchy()
                .substates(StateHierarchy.ROOT)
                .filter(table.hierarchy()::isFinal)
                .mapToObj(table.states()::get)
                .toList();
        if (!finals.contains(state)) {
            return refusal(
                    child,
                    Outcome.Why.UNKNOWN_EVENT,
                    "the child has no final state " + quote(state) + " ("
                            + NameSuggester.help(state, finals, "final states") + ")");
        }
        return child.interpreter().isDone()
                ? refusal(child, Outcome.Why.FINISHED, "the child has ended already")
                : Optional.empty();
    }

    private static Optional<Verdict> refusal(SimulatedInstance<?, ?, ?> instance, Outcome.Why why, String reason) {
        return Optional.of(Verdict.refused(why, reason, instance.interpreter().allowedEvents()));
    }
}
