package dev.detent.internal.step;

import dev.detent.internal.expr.ActiveStateSubstitution;
import dev.detent.internal.expr.Assignment;
import dev.detent.internal.expr.Environment;
import dev.detent.internal.expr.Evaluator;
import dev.detent.internal.expr.Getter;
import dev.detent.internal.expr.Slots;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates the rest of a step before the step's first Java action runs, so that no action runs in a step that an
 * expression is certain to fail. This matters because the side effects of an action cannot be undone.
 *
 * <p>The lookahead follows {@code set} operations and {@code always} transitions on a copy of the data. It stops where
 * the result depends on Java: at a Java guard or a context field, whose answer an action may change, and at raised and
 * deferred events, since an action may raise another event ahead of them. {@code LookaheadPhase} models the same limits
 * for the searches. This class is thread-safe.
 */
final class Lookahead<S, E, C> {
    /** Ends an evaluation that needs an answer from Java. */
    private static final class NeedsJavaException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        NeedsJavaException() {
            super(null, null, false, false);
        }
    }

    @SuppressWarnings("StaticAssignmentOfThrowable") // The exception has no stack trace and no state.
    private static final NeedsJavaException NEEDS_JAVA = new NeedsJavaException();

    /**
     * A {@code set}, or the payload of a {@code raise} or an {@code emit}, that is compiled so that it calls no Java.
     *
     * @param index the position of the {@code set} among the microstep's operations
     */
    private record DrySet(int index, List<Assignment.Store> stores, boolean isPayload) {}

    /** A microstep's expressions, compiled so that they call no Java. */
    private record DryMicrostep(Evaluator.@Nullable Test guard, List<DrySet> sets) {}

    private final LinkedWorkflow<S, E, C> linked;
    private final Evaluator evaluator;

    /**
     * The compiled expressions, by microstep number. Few microsteps ever need a lookahead, so each is compiled on first
     * use.
     */
    private final Map<Integer, DryMicrostep> compiled = new ConcurrentHashMap<>();

    Lookahead(LinkedWorkflow<S, E, C> linked) {
        this.linked = linked;
        Map<String, Getter> context = new HashMap<>();
        linked.table
                .fields()
                .context()
                .forEach(field -> context.put(
                        field.name(),
                        new Getter(
                                Object.class,
                                owner -> {
                                    throw NEEDS_JAVA;
                                },
                                null)));
        evaluator = new Evaluator(
                name -> environment -> {
                    throw NEEDS_JAVA;
                },
                context,
                Map.of());
    }

    /** Returns whether a label has a guard or a {@code set} that can fail. */
    static boolean mayFail(Label label) {
        return label.guards().stream().anyMatch(guard -> guard.expression().mayFail())
                || label.operations().stream().anyMatch(Operation::mayFail);
    }

    /**
     * Throws the exception that the step would end with, if the failure is certain.
     *
     * @param operation the position of the action that is about to run, among the microstep's operations
     */
    void check(StepContext<S, E, C> step, LinkedMicrostep<S, E, C> microstep, int operation) {
        Environment.Copy copy = step.copyOfValues();
        boolean hasQueuedEvents = !step.pendingWork().deferredEvents().isEmpty()
                || (step.macrostep != null && !step.macrostep.raised.isEmpty());
        LinkedMicrostep<S, E, C> next = microstep;
        try {
            for (int taken = 0;
                    taken < MacrostepRunner.MAX_MICROSTEPS && applySets(step, copy, next, taken == 0 ? operation : 0);
                    taken++) {
                hasQueuedEvents |= !next.edge.label().raised().isEmpty();
                LinkedRow<S, E, C> row = next.target;
                next = selectAlways(step, copy, row);
                if (next == null) {
                    if (linked.invariants != null && !hasQueuedEvents) {
                        linked.invariants.require(step.committedState(), row.configuration(), copy.copyOfData());
                    }
                    return;
                }
            }
        } catch (NeedsJavaException unknown) {
            // The rest of the step depends on Java.
        }
    }

    /**
     * Applies a microstep's {@code set} operations to the copy, from the given index. Returns false if a value depends
     * on Java. The other assignments of that {@code set} are still evaluated, since they may fail.
     */
    private boolean applySets(
            InstanceState<S, E, C> step, Environment.Copy copy, LinkedMicrostep<S, E, C> microstep, int fromOperation) {
        for (DrySet set : dry(microstep).sets()) {
            if (set.index() < fromOperation) {
                continue;
            }
            Slots next = set.isPayload() ? new Slots(set.stores().size()) : copy.copyOfData();
            boolean isKnown = true;
            for (Assignment.Store store : set.stores()) {
                try {
                    store.into(next, copy);
                } catch (NeedsJavaException unknown) {
                    isKnown = false;
                } catch (Exception cause) {
                    throw StepFailures.ofAction(step, microstep, set.index(), cause);
                }
            }
            if (!isKnown) {
                return false;
            }
            if (!set.isPayload()) {
                copy.replaceData(next);
            }
        }
        return true;
    }

    /**
     * Returns the {@code always} microstep that is selected in the row, or null if none is. Throws {@link
     * NeedsJavaException} if that depends on Java.
     */
    private @Nullable LinkedMicrostep<S, E, C> selectAlways(
            InstanceState<S, E, C> step, Environment.Copy copy, LinkedRow<S, E, C> row) {
        LinkedMicrostep<S, E, C> first = row.on(Edge.ALWAYS);
        copy.setActiveStates(state ->
                linked.table.hierarchy().isActive(state, row.configuration().states()));
        return first == null
                ? null
                : row.select(first, candidate -> {
                    Evaluator.Test guard = dry(candidate).guard();
                    try {
                        return guard == null || guard.evaluate(copy);
                    } catch (NeedsJavaException unknown) {
                        throw unknown;
                    } catch (Exception cause) {
                        throw StepFailures.ofGuard(step, candidate, cause);
                    }
                });
    }

    private DryMicrostep dry(LinkedMicrostep<S, E, C> microstep) {
        if (microstep.number == LinkedMicrostep.UNNUMBERED) {
            return compile(microstep);
        }
        DryMicrostep known = compiled.get(microstep.number);
        return known != null ? known : compiled.computeIfAbsent(microstep.number, number -> compile(microstep));
    }

    private DryMicrostep compile(LinkedMicrostep<S, E, C> microstep) {
        List<DrySet> sets = new ArrayList<>();
        for (int index = 0; index < microstep.operations.length; index++) {
            Operation operation = microstep.operation(index);
            if (!operation.entries().isEmpty()) {
                sets.add(new DrySet(
                        index,
                        Lists.map(operation.entries(), entry -> entry.store(evaluator)),
                        operation.kind() != Operation.Kind.SET));
            }
        }

        Condition guard = microstep.edge.label().guard();
        return new DryMicrostep(
                guard == null ? null : evaluator.test(ActiveStateSubstitution.withActiveFirst(guard.expression())),
                List.copyOf(sets));
    }
}
