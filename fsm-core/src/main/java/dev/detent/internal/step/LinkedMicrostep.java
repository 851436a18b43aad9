package dev.detent.internal.step;

import dev.detent.Action;
import dev.detent.Guard;
import dev.detent.internal.binding.CallSwitch;
import dev.detent.internal.expr.PayloadReader;
import dev.detent.internal.pending.EntryTimes;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Table;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An edge of the table, linked to its Java guard and operations. The microsteps of one row and trigger form a decision
 * tree, which is a simple chain except in parallel states.
 */
final class LinkedMicrostep<S, E, C> {
    static final int NO_OPERATION = -1;

    /** The number of a microstep that is made for one step of a chart on bit sets. */
    static final int UNNUMBERED = -1;

    final int number;
    final Edge edge;
    final LinkedRow<S, E, C> source;
    final LinkedRow<S, E, C> target;

    /** The number of {@link #target}, which a step can commit without loading the row. */
    final int targetNumber;

    /** The last of the edge's guards. The earlier guards are known to be true when this microstep is tried. */
    final @Nullable Guard<S, E, C> guard;

    /**
     * The edge's operations that run during the step. A message with no fields is in {@link #outcome} instead, and the
     * timers of a state that has no task are in {@link #effects}.
     */
    final Action<S, E, C>[] operations;

    final EffectLinker.Effects<S, E, C> effects;

    /**
     * The index of the first Java action, if something after it may fail, which makes a {@link Lookahead} worth its
     * cost. Otherwise {@link #NO_OPERATION}.
     */
    final int lookaheadAt;

    /** The only element of {@link #operations}. Null if there are several or none, or if a lookahead is needed. */
    final @Nullable Action<S, E, C> onlyOperation;

    /** Whether {@link #effects} has changes of timers. */
    final boolean changesTimers;

    /** Reads the trigger's fields from a payload. Null if the trigger has no fields. */
    final @Nullable PayloadReader payloadReader;

    /** Whether the target has {@code always} transitions to try, or an invariant is to be checked. */
    final boolean needsCompletion;

    /** The outcome of a step that consists of this microstep alone. */
    final AppliedStep<S, E> outcome;

    /** The microstep to try if the guard is false. */
    final @Nullable LinkedMicrostep<S, E, C> next;

    /**
     * The microstep to try if the guard is true, which also takes a transition of a further region. If no wider
     * microstep is selected, this one is taken.
     */
    final @Nullable LinkedMicrostep<S, E, C> wider;

    /**
     * The outcome if every guard from here to the end of the chain is false. Null if that cannot happen, or if the
     * trigger is not an event.
     */
    final @Nullable RefusedStep<S, E> refusal;

    /**
     * Gives the refusal in place of {@link #refusal} if its reason depends on values. It is set while the workflow is
     * linked, on the first microstep of a chain, and on each candidate of a chart on bit sets.
     */
    @Nullable
    ComputedRefusal<S, E, C> computedRefusal;

    /** Set when a compact instance first takes this microstep. Threads that race for it store equal records. */
    EntryTimes.@Nullable Change entryChange;

    /** The number of the guard in the workflow's {@link CallSwitch}, if it has one. It is set while linking. */
    int guardNumber;

    /** The numbers of the operations there, or null if they are called directly. They are set while linking. */
    int @Nullable [] operationNumbers;

    /** A microstep's guard, and the microsteps that follow it in the decision tree. */
    record Decision<S, E, C>(
            @Nullable Guard<S, E, C> guard,
            @Nullable LinkedMicrostep<S, E, C> wider,
            @Nullable LinkedMicrostep<S, E, C> next) {
        static <S, E, C> Decision<S, E, C> none() {
            return new Decision<>(null, null, null);
        }
    }

    /** What causes a microstep. The event is null unless the trigger is one. */
    record Trigger<E>(
            @Nullable E event, String name, @Nullable PayloadReader payloadReader) {}

    /**
     * Creates a microstep.
     *
     * @param mayFailLater whether the step can fail after this microstep, in a way that a lookahead can foresee
     */
    LinkedMicrostep(
            int number,
            LinkedRow<S, E, C> source,
            Edge edge,
            LinkedRow<S, E, C> target,
            Trigger<E> trigger,
            Decision<S, E, C> decision,
            EffectLinker.Effects<S, E, C> effects,
            boolean mayFailLater,
            boolean needsCompletion,
            @Nullable RefusedStep<S, E> refusal) {
        this.number = number;
        this.source = source;
        this.edge = edge;
        this.target = target;
        this.needsCompletion = needsCompletion;
        this.refusal = refusal;
        targetNumber = target.number;
        payloadReader = trigger.payloadReader();
        guard = decision.guard();
        next = decision.next();
        wider = decision.wider();
        this.effects = effects;
        changesTimers = !effects.timerChanges().isEmpty();
        operations = effects.operations();
        lookaheadAt = effects.mayFailAfterAction() || mayFailLater ? effects.firstAction() : NO_OPERATION;
        onlyOperation = operations.length == 1 && lookaheadAt == NO_OPERATION ? operations[0] : null;
        outcome = new AppliedStep<>(source, trigger.event(), trigger.name(), target, effects.results(), List.of(this));
    }

    /** Returns the microsteps as a route from the source of the first. */
    static String route(Table table, List<? extends LinkedMicrostep<?, ?, ?>> microsteps) {
        return table.route(
                microsteps.get(0).source.configuration(),
                microsteps.stream().map(microstep -> microstep.edge).toList(),
                position -> microsteps.get(position).target.configuration());
    }

    /** Returns the operation of the table that {@code operations[index]} was linked from. */
    Operation operation(int index) {
        return edge.label().operations().get(indexInLabel(index));
    }

    /** Numbers the guards and the operations of the microsteps, and returns their switch if they can have one. */
    static <S, E, C> @Nullable CallSwitch<S, E, C> numberCalls(List<LinkedMicrostep<S, E, C>> microsteps) {
        CallSwitch.Builder<S, E, C> calls = new CallSwitch.Builder<>();
        for (LinkedMicrostep<S, E, C> microstep : microsteps) {
            if (calls.hasTooMany()) {
                break;
            }
            microstep.guardNumber = microstep.guard == null ? -1 : calls.addGuard(microstep.guard);
            microstep.operationNumbers = Stream.of(microstep.operations)
                    .mapToInt(calls::addOperation)
                    .toArray();
        }
        return calls.build();
    }

    boolean hasAction() {
        return edge.label().operations(Operation.Kind.DO).findAny().isPresent();
    }

    /** Returns the position of {@code operations[index]} in the edge's label, or -1 if the index is negative. */
    int indexInLabel(int index) {
        return index < 0 ? -1 : effects.positions().get(index);
    }

    @SuppressWarnings("unchecked") // Java has no generic arrays; these never leave the package.
    static <S, E, C> LinkedMicrostep<S, E, C>[] newArray(int length) {
        return (LinkedMicrostep<S, E, C>[]) new LinkedMicrostep<?, ?, ?>[length];
    }

    @SuppressWarnings("unchecked") // Java has no generic arrays; these never leave the package.
    static <S, E, C> Action<S, E, C>[] newActions(int length) {
        return (Action<S, E, C>[]) new Action<?, ?, ?>[length];
    }
}
