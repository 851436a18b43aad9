package dev.detent.internal.assembly;

import dev.detent.Action;
import dev.detent.Guard;
import dev.detent.Task;
import dev.detent.internal.binding.Bindings;
import dev.detent.internal.binding.NameMapping;
import dev.detent.internal.binding.ObserverSettings;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.diagnostic.Causes;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.expr.Getter;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Links a workflow for a process that has its definition and none of its Java. Its instances can take no step. */
public final class MissingJava {
    /**
     * Thrown in place of a guard's answer, a context field's value or the work of an action or a task. The message
     * names it.
     */
    private static final class NeededException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        NeededException(String what) {
            super(what, null, false, false);
        }
    }

    private MissingJava() {}

    public static CompiledWorkflow<String, String, Void> link(Compilation compilation, Clock clock) {
        Map<String, Guard<String, String, Void>> guards = new HashMap<>();
        compilation
                .definition()
                .guards()
                .forEach(name -> guards.put(name.text(), call -> {
                    throw new NeededException(name.text() + "()");
                }));
        Map<String, Action<String, String, Void>> actions = new HashMap<>();
        compilation
                .definition()
                .actions()
                .forEach(name -> actions.put(name.text(), call -> {
                    throw new NeededException(name.text());
                }));
        Map<String, Task<Void>> tasks = new HashMap<>();
        compilation
                .table()
                .schedule()
                .javaTasks()
                .forEach(task -> tasks.put(task.name(), attempt -> {
                    throw new NeededException(task.name());
                }));
        Map<String, Getter> accessors = new HashMap<>();
        compilation
                .table()
                .fields()
                .context()
                .forEach(field -> accessors.put(
                        field.name(),
                        new Getter(
                                Object.class,
                                context -> {
                                    throw new NeededException("context." + field.name());
                                },
                                null)));
        NameMapping<String> names = new NameMapping<>(String.class);
        return new CompiledWorkflow<>(
                compilation,
                new Bindings<>(names, names, Void.class, guards, actions, tasks, accessors, Map.of(), clock),
                List.of(),
                Limits.DEFAULT,
                ObserverSettings.none(),
                (definition, limits) -> "");
    }

    /** Returns the Java for lack of which something has failed, if that is the failure's cause. */
    public static Optional<String> neededBy(Throwable failure) {
        return Causes.chainOf(failure)
                .filter(NeededException.class::isInstance)
                .map(needed -> String.valueOf(needed.getMessage()))
                .findFirst();
    }
}
