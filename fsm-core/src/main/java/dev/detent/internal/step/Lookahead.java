package dev.detent.internal.step;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.expr.Assignment;
import dev.detent.internal.expr.Environment;
import dev.detent.internal.expr.Evaluator;
import dev.detent.internal.expr.Getter;
import dev.detent.internal.expr.Slots;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Works out the rest of a step before its first Java action runs, so that a step which an expression is sure to fail
 * runs no action. What an action has done outside cannot be undone.
 *
 * <p>The lookahead follows {@code set} operations and {@code always} transitions on a copy of the data. It stops where
 * Java has a say: at a Java guard or a context field, whose answer an action may change, and at raised and deferred
 * events, since an action may raise another ahead of them. {@code Foresight} is the searches' model of the same limits.
 * This class is thread-safe.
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

    /** @param index the position among the move's operations */
    private record DrySet(int index, List<Assignment.Store> stores) {}

    /** A move's expressions, compiled so that they call no Java. */
    private record DryMove(Evaluator.@Nullable Test guard, List<DrySet> sets) {}

    private final LinkedWorkflow<S, E, C> program;
    private final Evaluator evaluator;

    /** By move number. Few moves are ever looked at, so each is compiled on first use. */
    private final Map<Integer, DryMove> compiled = new ConcurrentHashMap<>();

    Lookahead(LinkedWorkflow<S, E, C> program) {
        this.program = program;
        Map<String, Getter> context = new HashMap<>();
        program.table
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

    /** Whether an edge has a guard or a {@code set} that can fail. */
    static boolean mayFail(Edge edge) {
        return edge.label().guards().stream()
                        .anyMatch(guard -> guard.expression().mayFail())
                || edge.label().operations().stream().anyMatch(Operation::mayFail);
    }

    /**
     * Throws the exception that the step would end with, if that is certain.
     *
     * @param operation the position of the action that is about to run, among the move's operations
     */
    void check(Environment step, LinkedMicrostep<S, E, C> move, int operation) {
        Environment copy = step.copyOfValues();
        LinkedMicrostep<S, E, C> next = applySets(copy, move, operation) ? selectAlways(copy, move.target) : null;
        for (int taken = 1; next != null && taken < MacrostepRunner.MAX_MICROSTEPS; taken++) {
            next = applySets(copy, next, 0) ? selectAlways(copy, next.target) : null;
        }
    }

    /** Returns false if a value depends on Java. The other entries of that {@code set} are still tried. */
    private boolean applySets(Environment copy, LinkedMicrostep<S, E, C> move, int fromOperation) {
        for (DrySet set : dry(move).sets()) {
            if (set.index() < fromOperation) {
                continue;
            }
            Slots next = copy.copyOfData();
            boolean isKnown = true;
            for (Assignment.Store store : set.stores()) {
                try {
                    store.into(next, copy);
                } catch (NeedsJavaException unknown) {
                    isKnown = false;
                } catch (Exception cause) {
                    throw StepFailures.ofAction(program, move, set.index(), cause);
                }
            }
            if (!isKnown) {
                return false;
            }
            copy.replaceData(next);
        }
        return true;
    }

    /** Returns null if no {@code always} transition is selected, or if that depends on Java. */
    private @Nullable LinkedMicrostep<S, E, C> selectAlways(Environment copy, int row) {
        LinkedMicrostep<S, E, C> selected = null;
        for (LinkedMicrostep<S, E, C> candidate = program.row(row).always; candidate != null; ) {
            Evaluator.Test guard = dry(candidate).guard();
            try {
                boolean holds = guard == null || guard.evaluate(copy);
                selected = holds ? candidate : selected;
                candidate = holds ? candidate.wider : candidate.next;
            } catch (NeedsJavaException unknown) {
                return null;
            } catch (Exception cause) {
                throw StepFailures.ofGuard(program, requireNonNull(candidate), cause);
            }
        }
        return selected;
    }

    private DryMove dry(LinkedMicrostep<S, E, C> move) {
        DryMove known = compiled.get(move.number);
        return known != null ? known : compiled.computeIfAbsent(move.number, number -> compile(move));
    }

    private DryMove compile(LinkedMicrostep<S, E, C> move) {
        List<DrySet> sets = new ArrayList<>();
        List<Operation> operations = LinkedMicrostep.linked(move.edge.label());
        for (int index = 0; index < operations.size(); index++) {
            if (operations.get(index).kind() == Operation.Kind.SET) {
                sets.add(new DrySet(
                        index, Lists.map(operations.get(index).assignments(), entry -> entry.store(evaluator))));
            }
        }
        Condition guard = move.edge.label().guard();
        return new DryMove(guard == null ? null : evaluator.test(guard.expression()), List.copyOf(sets));
    }
}
