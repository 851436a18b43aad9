package dev.detent.internal.inspect;

import dev.detent.OperatorException;
import dev.detent.RestoreException;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.sql.InstanceRow;
import dev.detent.internal.store.DetachedStore;
import dev.detent.internal.store.RunningStore;
import dev.detent.jdbc.InstanceQuery;
import dev.detent.jdbc.Operator;
import dev.detent.jdbc.OperatorResult;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Takes each action with a version that can restore the instance. That version's store takes it if this process runs
 * one, so that its listeners are told.
 */
record VersionChoosingOperator(
        DeployedWorkflow workflow, String actor, String reason, OptionalLong expectedRevision, boolean isDryRun)
        implements Operator<String> {
    /** An action that can be taken whatever the type of the store's states. */
    private interface Intervention {
        <S> OperatorResult takeWith(Operator<S> operator, Function<String, S> states);
    }

    @Override
    public Operator<String> withExpectedRevision(long revision) {
        return new VersionChoosingOperator(workflow, actor, reason, OptionalLong.of(revision), isDryRun);
    }

    @Override
    public Operator<String> dryRun() {
        return new VersionChoosingOperator(workflow, actor, reason, expectedRevision, true);
    }

    @Override
    public OperatorResult retry(String id) {
        return take(id, Map.of(), stateless(operator -> operator.retry(id)));
    }

    @Override
    public long retryAll(InstanceQuery<String> query) {
        try (var store = new DetachedStore<>(workflow.queries().database(), workflow.definition(), List.of())) {
            return configured(store.operator(actor, reason)).retryAll(query);
        }
    }

    @Override
    public OperatorResult move(String id, List<String> states) {
        return take(id, Map.of(), new Intervention() {
            @Override
            public <S> OperatorResult takeWith(Operator<S> operator, Function<String, S> named) {
                return operator.move(id, states.stream().map(named).toList());
            }
        });
    }

    @Override
    public OperatorResult set(String id, Map<String, ? extends @Nullable Object> values) {
        return take(id, values, stateless(operator -> operator.set(id, values)));
    }

    @Override
    public OperatorResult cancel(String id) {
        return take(id, Map.of(), stateless(operator -> operator.cancel(id)));
    }

    @Override
    public OperatorResult pause(String id) {
        return takeWithoutRestoring(id, stateless(operator -> operator.pause(id)));
    }

    @Override
    public OperatorResult resume(String id) {
        return takeWithoutRestoring(id, stateless(operator -> operator.resume(id)));
    }

    private static Intervention stateless(Function<Operator<?>, OperatorResult> action) {
        return new Intervention() {
            @Override
            public <S> OperatorResult takeWith(Operator<S> operator, Function<String, S> named) {
                return action.apply(operator);
            }
        };
    }

    private OperatorResult take(String id, Map<String, ?> given, Intervention action) {
        Optional<InstanceRow> row = workflow.queries().row(workflow.name(), id);
        var version = row.map(workflow::readerOf).orElse(workflow.definition());
        return take(version, workflow.maskOf(row, version).and(given), action);
    }

    /** Takes an action that leaves the snapshot alone, and so works even if the version that wrote it does not load. */
    private OperatorResult takeWithoutRestoring(String id, Intervention action) {
        return take(workflow.definition(), workflow.maskOf(id), action);
    }

    private OperatorResult take(CompiledWorkflow<String, String, Void> version, Mask mask, Intervention action) {
        try {
            // A running store masks only what its own version marks as sensitive.
            Optional<RunningStore<?, ?>> running = workflow.runningIn(version)
                    .filter(store -> mask.addsNothingTo(version.linked().table()));
            if (running.isPresent()) {
                return takeIn(running.get(), version, action);
            }
            try (var store = new DetachedStore<>(workflow.queries().database(), version, mask.dataFields())) {
                return action.takeWith(configured(store.operator(actor, reason)), name -> spelled(name, version));
            }
        } catch (OperatorException refusal) {
            throw new OperatorException(mask.applyTo(String.valueOf(refusal.getMessage())));
        } catch (RestoreException misfit) {
            throw new RestoreException(mask.applyTo(String.valueOf(misfit.getMessage())));
        }
    }

    private <S> OperatorResult takeIn(
            RunningStore<S, ?> store, CompiledWorkflow<?, ?, ?> version, Intervention action) {
        return action.takeWith(configured(store.operator(actor, reason)), name -> store.state(spelled(name, version)));
    }

    /** Returns the state's name as the version spells it, or as it was typed if no single state is meant. */
    private static String spelled(String name, CompiledWorkflow<?, ?, ?> version) {
        List<String> spellings = StateNames.spellingsOf(
                name, version.linked().table().stateNumbers().keySet());
        return spellings.size() == 1 ? spellings.get(0) : name;
    }

    private <S> Operator<S> configured(Operator<S> operator) {
        Operator<S> expecting =
                expectedRevision.isPresent() ? operator.withExpectedRevision(expectedRevision.getAsLong()) : operator;
        return isDryRun ? expecting.dryRun() : expecting;
    }

    /** Leaves the reason out, because it may quote a sensitive value. */
    @Override
    public String toString() {
        return actor + " as an operator of " + workflow;
    }
}
