package dev.detent.internal.compile.resolve;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.ChildrenDeclaration;
import dev.detent.internal.definition.State;
import dev.detent.internal.definition.TaskDeclaration;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.table.ChildWorkflow;
import dev.detent.internal.table.TaskPlan;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks the work that each state waits for: its task with that task's undo, its children, or compensation. */
record TaskChecker(Map<String, ChildWorkflow> childWorkflows, LabelChecker labels, Findings findings) {
    /** Returns the state's plan. Returns empty if it has none, or if its child workflow could not be loaded. */
    Optional<TaskPlan> planOf(State state) {
        TaskDeclaration task = state.task();
        ChildrenDeclaration children = state.childInstances();
        if (Stream.of(task != null, children != null, state.compensates())
                        .filter(has -> has)
                        .count()
                > 1) {
            findings.add(
                    DiagnosticCode.UNSUPPORTED,
                    state.name().place(),
                    quote(state.name().text()) + " can have only one of 'task', 'children' and 'compensate'",
                    "put them in states that follow each other, or in regions of a parallel state");
        }
        if (children != null) {
            return Optional.ofNullable(childWorkflows.get(children.workflow().text()))
                    .map(child -> ChildrenChecker.check(children, child, labels, findings));
        }
        return state.compensates()
                ? Optional.of(TaskPlan.COMPENSATION)
                : Optional.ofNullable(task).map(this::check);
    }

    private TaskPlan check(TaskDeclaration task) {
        TaskDeclaration undo = task.undo();
        if (undo != null && undo.run().text().equals(task.run().text())) {
            findings.add(
                    DiagnosticCode.UNSUPPORTED,
                    undo.run().place(),
                    "the task " + quote(task.run().text()) + " cannot be its own undo",
                    "name the task that takes it back, which is given the same key");
        }
        return new TaskPlan(
                TaskPlan.Kind.JAVA,
                task.run().text(),
                task.attempts(),
                task.backoff().toMillis(),
                task.timeout() == null ? 0 : task.timeout().toMillis(),
                labels.resultFields(task.result()),
                Optional.ofNullable(task.key()).flatMap(labels::taskKey).orElse(null),
                undo == null ? null : check(undo),
                null);
    }
}
