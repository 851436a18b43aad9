package dev.detent.kafka;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Workflow;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.driver.InstanceFactory;
import dev.detent.internal.driver.StoredShape;
import dev.detent.internal.expr.SensitiveValues;
import dev.detent.internal.json.JsonObject;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.UndoRecord;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.LinkedWorkflow;
import dev.detent.internal.step.OutcomeJson;
import dev.detent.internal.step.Reporter;
import dev.detent.internal.step.RestingState;
import dev.detent.internal.step.StoredNames;
import dev.detent.internal.step.TaskAttempt;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.StateHierarchy;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What all the partitions of one workflow share. Immutable. */
final class ProcessorCore<S, E, C> {
    final LinkedWorkflow<S, E, C> linked;
    final InstanceFactory<S> instanceFactory;
    final Reporter<S, E, C> reporter;
    final OutcomeJson<S, E> outcomes;
    final StoredShape shape;
    private final CompiledWorkflow<S, E, C> workflow;
    private final StoredNames<S, E> storedNames;
    private final boolean hasSensitiveFields;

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
        shape = StoredShape.of(linked);
        storedNames = new StoredNames<>(linked);
        hasSensitiveFields = linked.table().hasSensitiveFields();
        declaredEvents = new HashSet<>(linked.table().events());
        declaredEvents.addAll(workflow.bindings().events().constants());
        if (loader == null && workflow.hasContext()) {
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
            return new Interpreter<>(
                    linked, id, contexts.apply(initial.pendingWork().family().contextId(id)), initial);
        } catch (RuntimeException | Error failure) {
            reporter.failedToLoad(id, sensitiveValues(id, initial).redact(failure));
            throw failure;
        }
    }

    /** Returns a stored instance, fitted to this version of the workflow. */
    RestingState restore(String id, StoredValue stored) {
        return instanceFactory.restore(stored.snapshot(), id, stored.knownEntryTimes());
    }

    /** Returns the sensitive values of an instance whose context has not been loaded. */
    SensitiveValues sensitiveValues(String id, RestingState state) {
        return linked.sensitiveValues(new Interpreter<>(linked, id, state));
    }

    int version() {
        return workflow.version();
    }

    boolean hasChildren() {
        return !workflow.children().isEmpty();
    }

    /** Returns a text that changes whenever the version or the definition does. */
    String fingerprint() {
        return version() + " " + UUID.nameUUIDFromBytes(Utf8.encode(workflow.definitionText()));
    }

    /** Returns whether the workflow has a sensitive field, so that no text of a malformed record may be quoted. */
    boolean hasSensitiveFields() {
        return hasSensitiveFields;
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

    /** Returns the name under which an event is published and stored. */
    String nameOf(E event) {
        return storedNames.nameOfEvent(event);
    }

    /** Returns whether a name that this or another version has stored stands for the event. */
    boolean isNameOf(String stored, @Nullable E event) {
        return event != null && storedNames.event(stored).equals(Optional.of(event));
    }

    boolean declaresEvent(String name) {
        return declaredEvents.contains(name);
    }

    /** Returns whether the record is not to blame for a failure, so that another process may take the record. */
    static boolean isFatal(Throwable failure) {
        return failure instanceof VirtualMachineError && !(failure instanceof StackOverflowError);
    }

    /**
     * Returns the attempt that a record names. A record without a serial belongs to the live invocation with its key.
     * If the attempt's state has been left, any state with that task stands in for it.
     */
    TaskAttempt<C> attempt(Interpreter<S, E, C> instance, String task, String key, long serial, int number) {
        // Two regions can have the same key, and a new version can give a state's task another name.
        Optional<Invocation> ofUndo = undoNamed(instance, task, key, serial, number);
        if (ofUndo.isPresent()) {
            return new TaskAttempt<>(instance, ofUndo.get());
        }
        Optional<Invocation> live = instance.pendingWork().runnable().stream()
                .filter(invocation ->
                        !invocation.isUndo() && instance.planOf(invocation).isJava())
                .filter(invocation -> invocation.key().equals(key))
                .filter(invocation -> instance.planOf(invocation).name().equals(task) || !sharesKeys(invocation, task))
                .min(Comparator.comparing((Invocation invocation) ->
                                !instance.planOf(invocation).name().equals(task))
                        .thenComparing(invocation -> invocation.serial() != serial)
                        .thenComparing(invocation -> !invocation.isWaiting()));
        int state = live.map(Invocation::state)
                .or(() -> instance.pendingWork().undoLog().records().stream()
                        .filter(own -> own.key().equals(key)
                                && instance.table()
                                        .schedule()
                                        .taskOf(own.state())
                                        .name()
                                        .equals(task))
                        .map(UndoRecord::state)
                        .findFirst())
                .or(() -> stateThatRuns(task))
                .orElseThrow(() -> InputRejectedException.malformed(quote(name()) + " has no task " + quote(task)));
        long known =
                serial == Invocation.NO_SERIAL ? live.map(Invocation::serial).orElse(serial) : serial;
        return new TaskAttempt<>(instance, Invocation.waiting(state, key, known, number, 0));
    }

    /** Returns the attempt of an undo that a record names, or empty if the record names a task. */
    private Optional<Invocation> undoNamed(
            Interpreter<S, E, C> instance, String task, String key, long serial, int number) {
        Optional<Invocation> running = instance.pendingWork()
                .undo()
                .filter(undo -> undo.key().equals(key)
                        && (instance.planOf(undo).name().equals(task)
                                ? serial == Invocation.NO_SERIAL || serial == undo.serial()
                                : serial == undo.serial() && stateThatRuns(task).isEmpty()));
        Schedule schedule = linked.table().schedule();
        return running.map(undo -> Invocation.waiting(undo.state(), key, undo.serial(), number, 0))
                .or(() -> stateThatRuns(task).isPresent()
                        ? Optional.empty()
                        : schedule.stateThatUndoes(StateHierarchy.ROOT, task, task)
                                .map(state -> Invocation.waiting(state, key, serial, number, 0)))
                .map(Invocation::asUndo);
    }

    /** Returns whether the invocation may have its key from an expression that another, declared task also has. */
    private boolean sharesKeys(Invocation invocation, String otherTask) {
        return linked.table().schedule().taskOf(invocation.state()).key() != null
                && stateThatRuns(otherTask).isPresent();
    }

    private Optional<Integer> stateThatRuns(String task) {
        return linked.table().schedule().stateSchedules().entrySet().stream()
                .filter(own -> own.getValue().task() != null
                        && own.getValue().task().isJava()
                        && own.getValue().task().name().equals(task))
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
