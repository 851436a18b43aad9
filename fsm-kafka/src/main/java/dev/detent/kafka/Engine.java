package dev.detent.kafka;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.Workflow;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.Job;
import dev.detent.internal.step.Launch;
import dev.detent.internal.step.Position;
import dev.detent.internal.step.Positions;
import dev.detent.internal.step.Program;
import dev.detent.internal.step.Reporter;
import dev.detent.internal.step.Spelling;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What all the partitions of one workflow share. Immutable. */
final class Engine<S, E, C> {
    final Program<S, E, C> program;
    final Positions<S> positions;
    final Reporter<S, E, C> reporter;
    final OutcomeWriter<S, E> outcomes;
    private final CompiledWorkflow<S, E, C> workflow;
    private final Spelling<S, E> spelling;

    /** The names of the events, both in the workflow and in its enum. */
    private final Set<String> declaredEvents;

    private final Function<String, ? extends @Nullable C> contexts;

    /** @throws IllegalStateException if the workflow has a context, and there is no loader */
    Engine(Workflow<S, E, C> compiled, @Nullable Function<String, ? extends C> loader) {
        workflow = CompiledWorkflow.of(compiled);
        program = workflow.program();
        positions = workflow.positions();
        reporter = workflow.reporter();
        outcomes = new OutcomeWriter<>(program);
        spelling = new Spelling<>(program);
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

    Interpreter<S, E, C> instance(String id, Position position) {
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
        Fields fields = Fields.parse(snapshot);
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
    Launch<C> attempt(Interpreter<S, E, C> instance, String task, String key, int number) {
        int state = instance.agenda()
                .job(key)
                .map(Job::state)
                .or(() -> program.table().schedule().duties().entrySet().stream()
                        .filter(own -> own.getValue().task() != null
                                && own.getValue().task().name().equals(task))
                        .map(Map.Entry::getKey)
                        .findFirst())
                .orElseThrow(() -> Rejection.malformed(quote(name()) + " has no task " + quote(task)));
        return new Launch<>(instance, new Job(state, key, number, Job.Status.WAITING, 0, Map.of(), null));
    }
}
