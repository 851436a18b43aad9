package dev.detent.internal.assembly;

import dev.detent.Instance;
import dev.detent.Workflow;
import dev.detent.internal.driver.Command;
import dev.detent.internal.driver.FamilyMember;
import dev.detent.internal.driver.FamilyScheduler;
import dev.detent.internal.driver.InstanceFactory;
import dev.detent.internal.driver.StepResult;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.RestingState;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Joins a sync instance to its parent and its children, which all run in the thread of the call. */
final class SyncFamily<S, E, C> implements FamilyMember.Runner {
    final FamilyMember member;
    private final CompiledWorkflow<S, E, C> workflow;
    private final SyncInstance<S, E, C> instance;

    /** Receives the results of this instance while a user calls it. */
    private Consumer<StepResult<S, E, C>> taken = result -> {};

    private SyncFamily(
            FamilyMember member, CompiledWorkflow<S, E, C> workflow, @Nullable C context, RestingState initial) {
        this.member = member;
        this.workflow = workflow;
        instance = new SyncInstance<>(workflow.linked(), workflow.reporter(), context, initial, this);
    }

    /** Returns an instance of a workflow that has children. */
    static <S, E, C> SyncInstance<S, E, C> root(
            CompiledWorkflow<S, E, C> workflow, @Nullable C context, RestingState initial) {
        SyncFamily<S, E, C> root = new SyncFamily<>(FamilyMember.root(), workflow, context, initial);
        root.member.attach(root);
        return root.instance;
    }

    /** Makes a user's call after the family's due steps, and then runs all that follows from it. */
    <R> R around(Consumer<StepResult<S, E, C>> receiver, Supplier<R> call) {
        taken = receiver;
        FamilyScheduler scheduler = member.scheduler();
        scheduler.setInCall(true);
        try {
            scheduler.run(interpreter()::now, member::equals);
            R result = call.get();
            scheduler.run(interpreter()::now, failed -> false);
            return result;
        } finally {
            scheduler.setInCall(false);
            taken = result -> {};
        }
    }

    @SuppressWarnings("unchecked") // The types have been compared.
    <T, U, V> Optional<Instance<T, U, V>> child(Workflow<T, U, V> wanted, String key) {
        return member.child(key).map(child -> {
            SyncFamily<?, ?, ?> found = (SyncFamily<?, ?, ?>) child.runner();
            found.workflow.requireInterchangeable(wanted);
            return (Instance<T, U, V>) found.instance;
        });
    }

    /** Returns the descendants whose state has been left. They may have no key by which a user could reach them. */
    List<SyncInstance<?, ?, ?>> released() {
        return member.released()
                .<SyncInstance<?, ?, ?>>map(own -> ((SyncFamily<?, ?, ?>) own.runner()).instance)
                .toList();
    }

    @Override
    public FamilyMember.Runner child(
            FamilyMember child, String name, Function<InstanceFactory<?>, RestingState> initial) {
        return childOf(workflow.storedChild(name), child, initial);
    }

    private <T, U, V> SyncFamily<T, U, V> childOf(
            CompiledWorkflow<T, U, V> own, FamilyMember child, Function<InstanceFactory<?>, RestingState> initial) {
        return new SyncFamily<>(
                child, own, own.contextFrom(interpreter().contextOrNull()), initial.apply(own.instanceFactory()));
    }

    @Override
    public Interpreter<S, E, C> interpreter() {
        return instance.interpreter();
    }

    @Override
    public long wakeTime() {
        return interpreter().pendingWork().nextDeadline();
    }

    @Override
    public void drive(Command<Void> command, long until) {
        instance.driveUntil(Command.eventless(command), until, taken);
    }
}
