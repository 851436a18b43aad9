package dev.detent.internal.model;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.definition.TaskDeclaration;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.table.TaskPlan;
import dev.detent.model.FieldModel;
import dev.detent.model.SourcePosition;
import dev.detent.model.TaskModel;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

record DeclaredTask(
        String name,
        int attempts,
        Duration backoff,
        Optional<Duration> timeout,
        List<FieldModel> result,
        Optional<String> key,
        Optional<TaskModel> undo,
        SourcePosition position)
        implements TaskModel {

    static TaskModel of(TaskDeclaration task, TaskPlan plan) {
        return new DeclaredTask(
                task.run().text(),
                task.attempts(),
                task.backoff(),
                Optional.ofNullable(task.timeout()),
                DeclaredField.allOf(task.result(), plan.result()),
                Optional.ofNullable(task.key()).map(ParsedExpression::text),
                Optional.ofNullable(task.undo()).map(undo -> of(undo, requireNonNull(plan.undo()))),
                DeclarationPosition.of(task.run().place()));
    }
}
