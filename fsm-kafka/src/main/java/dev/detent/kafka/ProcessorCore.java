package dev.detent.kafka;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Workflow;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.step.InstanceFactory;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.LinkedWorkflow;
import dev.detent.internal.step.Reporter;
import dev.detent.internal.step.RestingState;
import dev.detent.internal.step.StoredNames;
import dev.detent.internal.step.TaskAttempt;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What all the partitions of one workflow share. Immutable. */
final class ProcessorCore<S, E, C> {
    final LinkedWorkflow<S, E, C> program;
    final InstanceFactory<S> positions;
    final Reporter<S, E, C> reporter;
    final OutcomeWriter<S, E> outcomes;
    private final CompiledWorkflow<S, E, C> workflow;
    private final StoredNames<S, E> spelling;

    /** The names of the events, both in the workflow and in its enum. */
    private final Set<String> declaredEvents;

    private final Function<String, ? extends @Nullable C> contexts;

    /** @throws IllegalStateException if the workflow has a context, and there is no loader */
    ProcessorCore(Workflow<S, E, C> compiled, @Nullable Function<String, ? extends C> loader) {
        workflow = CompiledWorkflow.of(compiled);
        program = workflow.program();
        positions = workflow.instanceFactory();
        reporter = workflow.reporter();
        outcomes = new OutcomeWriter<>(program);
        spelling = new StoredNames<>(program);
        declaredEvents = new HashSet<>(program.table().events());
        declaredEvents.addAll(workflow.bindings().events().constants());
        if (loader == null && workflow.bindings().context() != Void.class) {
            throw new IllegalStateException(
                    quote(name()) + " has a context, so it needs a loader; give it one with contexts()");
        }
        contexts = loader == null ? id -> null : loader;
    }

    String name() {
        return workflow.name();
    }

    long now() {
        return program.clock().millis();
    }

    Interpreter<S, E, C> instance(String id, RestingState position) {
        try {
            return new Interpreter<>(program, id, contexts.apply(id), position);
        } catch (RuntimeException | Error failure) {
            reporter.failedToLoad(id, failure);
            throw failure;
        }
    }

    /** Fits a snapshot to this version of the workflow. */
    Interpreter<S, E, C> revive(String id, String snapshot) {
        return instance(id, positions.restore(snapshot, id));
    }

    /** Negative if an older version of this workflow wrote the snapshot, and positive if a newer one did. */
    int compareVersionOf(String snapshot) {
        RecordFields fields = RecordFields.parse(snapshot);
        return name().equals(fields.value("workflow")) && fields.value("version") instanceof Integer version
                ? Integer.compare(version, workflow.version())
                : 0;
    }

    /** Empty if events are an enum that has no such constant. */
    Optional<E> event(String name) {
        return spelling.sentEvent(workflow.bindings().events(), name);
    }

    boolean declaresEvent(String name) {
        return declaredEvents.contains(name);
    }

    /** Returns whether the record is not to blame for a failure, so that another process may take the record. */
    static boolean isFatal(Throwable failure) {
        return failure instanceof VirtualMachineError && !(failure instanceof StackOverflowError);
    }

    /** The attempt that a record speaks of. Its state may have been left since; then any with that task will do. */
    TaskAttempt<C> attempt(Interpreter<S, E, C> instance, String task, String key, int number) {
        int state = instance.pendingWork()
                .invocation(key)
                .map(Invocation::state)
                .or(() -> program.table().schedule().stateSchedules().entrySet().stream()
                        .filter(own -> own.getValue().task() != null
                                && own.getValue().task().name().equals(task))
                        .map(Map.Entry::getKey)
                        .findFirst())
                .orElseThrow(() -> InputRejectedException.malformed(quote(name()) + " has no task " + quote(task)));
        return new TaskAttempt<>(
                instance, new Invocation(state, key, number, Invocation.Status.WAITING, 0, Map.of(), null));
    }
}
