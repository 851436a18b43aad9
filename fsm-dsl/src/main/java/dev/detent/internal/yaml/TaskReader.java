package dev.detent.internal.yaml;

import dev.detent.internal.definition.FieldDeclaration;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.TaskDeclaration;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.expr.ParsedExpression;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the {@code task} of a state, with its {@code undo}. */
final class TaskReader {
    private TaskReader() {}

    static @Nullable TaskDeclaration read(MapReader state) {
        if (!(state.node("task").orElse(null) instanceof YamlNode.Mapping map)) {
            return state.name("task")
                    .map(run -> TaskDeclaration.plain(run, 1, Duration.ZERO, null))
                    .orElse(null);
        }
        MapReader task = state.nested(map, AllowedKeys.TASK);
        requireRun(task, map, "task");
        int attempts = task.positiveInteger("attempts", 1);
        Duration backoff = task.duration("backoff", true).orElse(Duration.ZERO);
        Duration timeout = task.duration("timeout", false).orElse(null);
        List<FieldDeclaration> result = FieldReader.read(task.node("result").orElse(null), "'result'", task);
        ParsedExpression key = task.expression("key");
        TaskDeclaration undo = undo(task, attempts, backoff, timeout);
        Optional<Name> run = task.name("run");
        state.markPartial(task.isPartial());
        return run.map(name -> new TaskDeclaration(name, attempts, backoff, timeout, result, key, undo))
                .orElse(null);
    }

    /** Returns the undo, which has the given settings of its task unless it has its own. */
    private static @Nullable TaskDeclaration undo(
            MapReader task, int attempts, Duration backoff, @Nullable Duration timeout) {
        if (!(task.node("undo").orElse(null) instanceof YamlNode.Mapping map)) {
            return task.name("undo")
                    .map(run -> TaskDeclaration.plain(run, attempts, backoff, timeout))
                    .orElse(null);
        }
        MapReader undo = task.nested(map, AllowedKeys.UNDO);
        requireRun(undo, map, "undo");
        Optional<TaskDeclaration> declared = undo.name("run")
                .map(run -> TaskDeclaration.plain(
                        run,
                        undo.positiveInteger("attempts", attempts),
                        undo.duration("backoff", true).orElse(backoff),
                        undo.duration("timeout", false).orElse(timeout)));
        task.markPartial(undo.isPartial());
        return declared.orElse(null);
    }

    private static void requireRun(MapReader reader, YamlNode.Mapping map, String noun) {
        if (!reader.has("run") && !reader.isPartial()) {
            reader.report(
                    DiagnosticCode.SYNTAX,
                    map.place(),
                    "this " + noun + " has no 'run'",
                    "name the task that is bound in Java");
        }
    }
}
