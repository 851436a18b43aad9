package dev.detent.internal.step;

import static java.util.Objects.requireNonNull;

import dev.detent.Action;
import dev.detent.StepFailedException;
import dev.detent.internal.binding.CallSwitch;
import dev.detent.internal.pending.Deadlines;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.pending.Upkeep;
import dev.detent.internal.table.Edge;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs a step from its first microstep to its commit.
 *
 * <p>The step keeps new data, timers, raised events and messages aside in its {@link StepContext}, and commits them
 * last. A failure at any point therefore needs no undoing. A step that meets an unfinished future returns null and
 * keeps its position, from which {@link #resume} continues.
 */
public final class MacrostepRunner {
    /** The maximum number of microsteps that one event may lead to. */
    public static final int MAX_MICROSTEPS = 1_000;

    private MacrostepRunner() {}

    /**
     * Selects a microstep for a trigger that does not come straight from a caller, and whose fields are therefore known
     * to fit.
     */
    static <S, E, C> @Nullable LinkedMicrostep<S, E, C> selectFor(
            StepContext<S, E, C> context,
            LinkedRow<S, E, C> linkedRow,
            int trigger,
            @Nullable Map<String, Object> fields) {
        LinkedMicrostep<S, E, C> first = linkedRow.on(trigger);
        if (first != null && first.payloadReader != null) {
            context.loadPayload(first.payloadReader, fields);
        }
        context.payload = fields;
        return first == null ? null : linkedRow.select(context, first);
    }

    /**
     * Runs a microstep's operations from the given index, then runs the rest of the step and commits. Returns the
     * outcome, or null if the step is suspended.
     */
    static <S, E, C> @Nullable AppliedStep<S, E> proceed(
            StepContext<S, E, C> context, LinkedMicrostep<S, E, C> current, int fromOperation) {
        if (!runOperations(context, current, fromOperation)) {
            return null;
        }
        return context.macrostep == null
                        && !current.needsCompletion
                        && (context.hasPendingWork() ? context.commitEntries(current) : !current.changesTimers)
                ? context.commit(current.targetNumber, current.outcome)
                : runToCompletion(context, current);
    }

    /** Continues a suspended step, whose async action has ended. */
    static <S, E, C> @Nullable AppliedStep<S, E> resume(StepContext<S, E, C> context) {
        context.phase = StepContext.IN_ACTION;
        collectAwaited(context);
        return proceed(context, context.latestMicrostep(), context.operation + 1);
    }

    private static <S, E, C> @Nullable AppliedStep<S, E> runToCompletion(
            StepContext<S, E, C> context, LinkedMicrostep<S, E, C> performed) {
        context.changeTimers(performed);
        LinkedMicrostep<S, E, C> next = selectNext(context, performed.target);
        if (next == null
                && context.linked.invariants == null
                && context.macrostep == null
                && !context.pendingWork().past().followsStates()
                && context.pendingWork().undoLog().isEmpty()) {
            return context.commit(performed.target, performed.outcome);
        }
        MacrostepState<S, E, C> step = context.macrostep();
        step.taken.add(performed);
        for (; next != null; next = selectNext(context, next.target)) {
            if (step.taken.size() - step.uncountedMicrosteps >= MAX_MICROSTEPS) {
                throw StepFailures.ofLoop(context.linked, step.taken);
            }
            if (step.hasJavaRaised) {
                ruleCheck(context).take(next.edge);
            }
            if (!runOperations(context, next, 0)) {
                return null;
            }
            context.changeTimers(next);
            step.taken.add(next);
        }
        try {
            step.noteEntries(context);
            step.beginWork(context);
        } catch (Deadlines.UnworkableException | Upkeep.UnstartableException failure) {
            throw StepFailures.ofPendingWork(context, failure);
        }
        AppliedStep<S, E> outcome = step.outcome();
        LinkedRow<S, E, C> end = step.end();
        if (context.linked.invariants != null) {
            context.linked.invariants.require(context.committedState(), end.configuration(), context.stagedData());
        }
        if (step.hasJavaRaised) {
            ruleCheck(context)
                    .finish(new RestingState(
                            end.number,
                            end.configuration(),
                            context.nextRevision(),
                            context.stagedData(),
                            step.pendingWork));
        }

        context.commitPendingWork(step.pendingWork);
        return context.commit(end, outcome);
    }

    /**
     * Returns the step's check of the proven rules. A new check is first given the microsteps that the step has already
     * taken.
     */
    private static RuleEnforcer.StepCheck ruleCheck(StepContext<?, ?, ?> context) {
        MacrostepState<?, ?, ?> step = context.macrostep();
        if (step.ruleCheck == null) {
            RuleEnforcer.StepCheck check = context.linked.rules.begin(context.committedState());
            step.taken.forEach(taken -> check.take(taken.edge));

            step.ruleCheck = check;
        }
        return step.ruleCheck;
    }

    /** Runs a microstep's operations from the given index. Returns false if an operation has suspended the step. */
    private static <S, E, C> boolean runOperations(
            StepContext<S, E, C> context, LinkedMicrostep<S, E, C> selected, int fromOperation) {
        context.phase = StepContext.IN_ACTION;
        context.setRunning(selected);
        // Most microsteps have one operation, and running it in a loop would double the cost of the step.
        if (selected.onlyOperation != null && fromOperation == 0) {
            return runOperation(context, selected, 0, selected.onlyOperation);
        }
        for (int i = fromOperation; i < selected.operations.length; i++) {
            if (i == selected.lookaheadAt
                    && (context.macrostep == null
                            || context.macrostep.taken.stream().noneMatch(LinkedMicrostep::hasAction))) {
                context.linked.lookahead.check(context, selected, i);
            }
            if (!runOperation(context, selected, i, selected.operations[i])) {
                return false;
            }
        }
        return true;
    }

    /** Runs the microstep's operation at this index. Returns false if the operation has suspended the step. */
    private static <S, E, C> boolean runOperation(
            StepContext<S, E, C> context, LinkedMicrostep<S, E, C> selected, int index, Action<S, E, C> action) {
        context.operation = index;
        try {
            CallSwitch<S, E, C> calls = context.linked.calls;
            int[] numbers = selected.operationNumbers;
            if (calls == null || numbers == null) {
                action.run(context);
            } else {
                calls.run(numbers[index], context);
            }
        } catch (Exception cause) {
            StepFailures.keepInterrupt(cause);
            throw StepFailures.ofAction(context, selected, index, cause);
        }
        if (context.macrostep != null && context.macrostep.awaited != null) {
            if (!context.macrostep.awaited.hasEnded()) {
                context.phase = StepContext.SUSPENDED;
                return false;
            }
            collectAwaited(context);
        }
        return true;
    }

    private static void collectAwaited(StepContext<?, ?, ?> context) {
        MacrostepState<?, ?, ?> step = context.macrostep();
        AsyncActionCall<?, ?, ?> ended = requireNonNull(step.awaited);
        step.awaited = null;
        Throwable failure = ended.failure();
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure != null) {
            throw StepFailures.ofAction(context, context.latestMicrostep(), context.operation, failure);
        }
        ended.raised().forEach(step::raiseFromJava);
    }

    /**
     * Selects the next microstep from a row. As in SCXML, {@code always} transitions come first, and then the oldest
     * raised event. Deferred events come last.
     */
    static <S, E, C> @Nullable LinkedMicrostep<S, E, C> selectNext(
            StepContext<S, E, C> context, LinkedRow<S, E, C> linkedRow) {
        context.payload = null;
        LinkedMicrostep<S, E, C> always = linkedRow.on(Edge.ALWAYS);
        LinkedMicrostep<S, E, C> next = always == null ? null : linkedRow.select(context, always);

        while (next == null && context.macrostep != null && !context.macrostep.raised.isEmpty()) {
            PendingWork.QueuedEvent raised = context.macrostep.raised.remove();
            next = selectFor(context, linkedRow, raised.event(), raised.payload());
            if (next == null && linkedRow.defers(raised.event())) {
                deferRaised(context, raised);
            }
        }

        PendingWork pending = context.macrostep == null ? context.pendingWork() : context.macrostep.pendingWork;
        return next == null && !pending.deferredEvents().isEmpty() ? selectDeferred(context, linkedRow) : next;
    }

    private static void deferRaised(StepContext<?, ?, ?> context, PendingWork.QueuedEvent event) {
        MacrostepState<?, ?, ?> step = context.macrostep();
        if (step.pendingWork.deferredEvents().size() >= PendingWork.MAX_DEFERRED_EVENTS) {
            throw new StepFailedException(context.linked.table.name() + ": " + StepFailures.TOO_MANY_DEFERRED, null);
        }
        step.pendingWork = step.pendingWork.with(event);
    }

    /**
     * Selects a microstep for the oldest deferred event that has one, and removes that event from the pending work.
     * Older deferred events are dropped if the row no longer defers them.
     */
    @SuppressWarnings("ReferenceEquality") // An equal event may have been raised by this step.
    private static <S, E, C> @Nullable LinkedMicrostep<S, E, C> selectDeferred(
            StepContext<S, E, C> context, LinkedRow<S, E, C> linkedRow) {
        MacrostepState<S, E, C> step = context.macrostep();
        for (PendingWork.QueuedEvent deferred : step.pendingWork.deferredEvents()) {
            LinkedMicrostep<S, E, C> next = selectFor(context, linkedRow, deferred.event(), deferred.payload());
            if (next != null) {
                step.pendingWork = step.pendingWork.without(deferred);
                boolean cameBeforeThisStep =
                        context.pendingWork().deferredEvents().stream().anyMatch(old -> old == deferred);
                step.uncountedMicrosteps = cameBeforeThisStep ? step.taken.size() : step.uncountedMicrosteps;
                return next;
            }
            if (!linkedRow.defers(deferred.event())) {
                step.pendingWork = step.pendingWork.without(deferred);
                step.dropped.add(context.linked.events.value(deferred.event()));
            }
        }
        return null;
    }
}
