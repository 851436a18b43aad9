package dev.detent.kafka;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Workflow;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.json.JsonObject;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.step.InstanceFactory;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.LinkedWorkflow;
import dev.detent.internal.step.OutcomeJson;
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
    final LinkedWorkflow<S, E, C> linked;
    final InstanceFactory<S> instanceFactory;
    final Reporter<S, E, C> reporter;
    final OutcomeJson<S, E> outcomes;
    private final CompiledWorkflow<S, E, C> workflow;
    private final StoredNames<S, E> storedNames;

    /** The names of the events, both in the workflow and in its enum. */
    private final Set<String> declaredEvents;

    private final Function<String, ? extends @Nullable C> contexts;

    /** Throws {@link IllegalStateException} if the workflow has a context and no loader is given. */
    ProcessorCore(Workflow<S, E, C> compiled, @Nullable Function<String, ? extends C> loader) {
        workflow = CompiledWorkflow.of(compiled);
        linked = workflow.linked();
        instanceFactory = workflow.instanceFactory();
        reporter = workflow.reporter();
        outcomes = new OutcomeJson<>(linked);
        storedNames = new StoredNames<>(linked);
        declaredEvents = new HashSet<>(linked.table().events());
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
        return linked.clock().millis();
    }

    Interpreter<S, E, C> instance(String id, RestingState initial) {
        try {
            return new Interpreter<>(linked, id, contexts.apply(id), initial);
        } catch (RuntimeException | Error failure) {
            reporter.failedToLoad(id, failure);
            throw failure;
        }
    }

    /** Returns the instance in a snapshot, upgraded to this version of the workflow. */
    Interpreter<S, E, C> restore(String id, String snapshot) {
        return instance(id, instanceFactory.restore(snapshot, id));
    }

    /**
     * Returns a negative number if an older version of this workflow wrote the snapshot, and a positive number if a
     * newer version did.
     */
    int compareVersionOf(String snapshot) {
        JsonObject fields = JsonObject.parse(snapshot);
        return name().equals(fields.value("workflow")) && fields.value("version") instanceof Integer version
                ? Integer.compare(version, workflow.version())
                : 0;
    }

    /** Returns the event with this name, or empty if the events are an enum that has no such constant. */
    Optional<E> event(String name) {
        return storedNames.sentEvent(workflow.bindings().events(), name);
    }

    boolean declaresEvent(String name) {
        return declaredEvents.contains(name);
    }

    /** Returns whether the record is not to blame for a failure, so that another process may take the record. */
    static boolean isFatal(Throwable failure) {
        return failure instanceof VirtualMachineError && !(failure instanceof StackOverflowError);
    }

    /**
     * Returns the attempt that a record names. If the attempt's state has been left, any state with that task stands in
     * for it.
     */
    TaskAttempt<C> attempt(Interpreter<S, E, C> instance, String task, String key, int number) {
        int state = instance.pendingWork()
                .invocation(key)
                .map(Invocation::state)
                .or(() -> linked.table().schedule().stateSchedules().entrySet().stream()
                        .filter(own -> own.getValue().task() != null
                                && own.getValue().task().name().equals(task))
                        .map(Map.Entry::getKey)
                        .findFirst())
                .orElseThrow(() -> InputRejectedException.malformed(quote(name()) + " has no task " + quote(task)));
        return new TaskAttempt<>(
                instance,
                Invocation.waiting(
                        state,
                        key,
                        instance.pendingWork()
                                .invocation(key)
                                .map(Invocation::serial)
                                .orElse(Invocation.NO_SERIAL),
                        number,
                        0));
    }
}
