package dev.detent.internal.verify.proof;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.table.Edge;
import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.Macrostep;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.StateSchedule;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TimerPlan;
import dev.detent.internal.verify.proof.ProofState.Step;
import dev.detent.internal.verify.search.ChoiceEnumerator;
import dev.detent.internal.verify.search.LookaheadPhase;
import dev.detent.internal.verify.search.RuleMonitor;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Computes the successors of a {@link ProofState}, one microstep at a time. The successors cover every real run.
 *
 * <p>Apart from the values of fields, this class over-approximates two things. Any event that a state defers may have
 * been deferred, any number of times. And a timer may fire at any point, unless a timer that {@linkplain
 * TimerPlan#precedes precedes} it has not fired yet. No timer precedes or follows one whose deadline comes from data,
 * and such a timer may fire again whenever a field that it reads has been set.
 */
final class ProofSuccessors {
    private final Table table;
    private final Schedule schedule;
    private final RuleMonitor monitor;
    private final ChoiceEnumerator choices;
    private final boolean actionsRaise;

    /** The events that some {@code raise} gives a payload. The values of those payloads are not tracked. */
    private final Set<Integer> raisedWithPayload;

    /**
     * Creates the successor function for one table and one rule.
     *
     * @param actionsRaise whether any events may follow a Java action, in any order, because the action may have raised
     *     them
     */
    ProofSuccessors(Table table, RuleMonitor monitor, ChoiceEnumerator choices, boolean actionsRaise) {
        this.table = table;
        this.schedule = table.schedule();
        this.monitor = monitor;
        this.choices = choices;
        this.actionsRaise = actionsRaise;
        raisedWithPayload = table.edges()
                .flatMap(edge -> edge.label().operations(Operation.Kind.RAISE))
                .filter(raise -> !raise.payload().isEmpty())
                .map(Operation::subject)
                .collect(Collectors.toSet());
    }

    /** Returns the next state on the path that the enumerator has chosen, or null if that path ends here. */
    @Nullable
    ProofState next(ProofState state, AbstractValuation valuation) {
        if (state.row() == Macrostep.BEFORE_START) {
            return take(state, table.start(), valuation);
        }
        return state.step() == null ? beginStep(state, valuation) : continueStep(state, valuation);
    }

    /** Returns the successor of a state at rest, after an event, a timer, the end of a task, or {@code advance()}. */
    private @Nullable ProofState beginStep(ProofState state, AbstractValuation valuation) {
        Row row = table.row(state.row());
        int[] triggers = inputs(state.row());
        int index = choices.pick(triggers.length
                + (row.defers().isEmpty() && row.edgesOn(Edge.ALWAYS).isEmpty() ? 0 : 1));
        Step fresh = Step.fresh(row.defers());
        if (index == triggers.length) {
            return state.with(fresh);
        }
        int trigger = triggers[index];
        if (schedule.isInternal(trigger) && !canOccur(trigger, state.spentTriggers())) {
            return null;
        }
        if (schedule.is(InternalTrigger.Kind.TIMER, trigger)) {
            valuation.assumptions().assumed().add("the time between steps");
        }
        ProofState afterTrigger = new ProofState(
                state.row(), null, spentAfter(trigger, state.spentTriggers()), state.known(), state.monitorState());
        Edge edge = valuation.select(row, trigger);
        return edge != null
                ? take(afterTrigger.with(fresh), edge, valuation)
                : schedule.isInternal(trigger) ? afterTrigger : null;
    }

    /**
     * Returns the row's triggers and the timers of its active states. A timer becomes due even in a row where none of
     * its guards can be true, and which therefore has no edge for it.
     */
    private int[] inputs(int row) {
        int[] taken = table.row(row).triggers();
        return schedule.internalTriggers().isEmpty()
                ? taken
                : IntStream.concat(
                                IntStream.of(taken),
                                table.active(row).stream()
                                        .flatMap(state -> schedule.of(state).timers().stream())
                                        .mapToInt(Integer::intValue))
                        .distinct()
                        .toArray();
    }

    /**
     * Returns the successor of a state within a step. The step takes an {@code always} edge if it can, otherwise a
     * raised event, and otherwise a deferred event; or else it comes to rest.
     */
    private @Nullable ProofState continueStep(ProofState state, AbstractValuation valuation) {
        Row row = table.row(state.row());
        Step step = requireNonNull(state.step());
        Edge always = valuation.select(row, Edge.ALWAYS);
        if (always != null) {
            return take(state, always, valuation);
        }
        if (mayHaveRaisedAnything(step.lookaheadPhase())) {
            return choices.pickBoolean() ? takeAnyOf(state, raisable(row), valuation) : rest(state, valuation);
        }
        if (!step.raised().isEmpty()) {
            int trigger = step.raised().get(0);
            valuation.beginQueuedEvent(raisedWithPayload.contains(trigger));
            if (raisedWithPayload.contains(trigger)) {
                valuation.assumptions().assumed().add("the fields of raised events");
            }
            Edge edge = valuation.select(row, trigger);
            ProofState rest = state.with(new Step(
                    List.copyOf(step.raised().subList(1, step.raised().size())),
                    edge == null && row.defers().contains(trigger)
                            ? plus(step.deferredEvents(), List.of(trigger))
                            : step.deferredEvents(),
                    valuation.lookaheadPhase()));
            return edge == null ? rest : take(rest, edge, valuation);
        }
        if (!step.deferredEvents().isEmpty()) {
            valuation.assumptions().assumed().add("which deferred events are waiting");
            if (choices.pickBoolean()) {
                return takeAnyOf(state, step.deferredEvents().stream().sorted().toList(), valuation);
            }
        }
        return rest(state, valuation);
    }

    private boolean mayHaveRaisedAnything(LookaheadPhase lookaheadPhase) {
        return actionsRaise && lookaheadPhase != LookaheadPhase.BEFORE_ACTIONS;
    }

    /** Returns the row's triggers that can be queued within a step. */
    private List<Integer> raisable(Row row) {
        return IntStream.of(row.triggers())
                .filter(trigger -> table.isEvent(trigger) || schedule.is(InternalTrigger.Kind.COMPLETION, trigger))
                .boxed()
                .toList();
    }

    private @Nullable ProofState takeAnyOf(ProofState state, List<Integer> triggers, AbstractValuation valuation) {
        valuation.beginQueuedEvent(true);
        Edge edge = valuation.select(table.row(state.row()), choices.pick(triggers));
        return edge == null ? null : take(state, edge, valuation);
    }

    private ProofState rest(ProofState state, AbstractValuation valuation) {
        return new ProofState(
                state.row(), null, state.spentTriggers(), state.known(), valuation.atRest(monitor, state));
    }

    private boolean canOccur(int trigger, Set<Integer> spent) {
        InternalTrigger internalTrigger = schedule.internalTrigger(trigger);
        boolean waits = internalTrigger.kind() == InternalTrigger.Kind.TIMER
                && table.hierarchy().active(List.of(internalTrigger.state())).stream()
                        .flatMap(state -> schedule.of(state).timers().stream())
                        .anyMatch(other -> schedule.precedes(other, trigger) && !spent.contains(other));
        return !waits && internalTrigger.kind() != InternalTrigger.Kind.COMPLETION && !spent.contains(trigger);
    }

    private Set<Integer> spentAfter(int trigger, Set<Integer> spent) {
        if (!schedule.isInternal(trigger)
                || (schedule.is(InternalTrigger.Kind.TIMER, trigger)
                        && schedule.timer(trigger).repeats())) {
            return spent;
        }
        StateSchedule stateSchedule =
                schedule.of(schedule.internalTrigger(trigger).state());
        return plus(
                spent,
                schedule.is(InternalTrigger.Kind.TIMER, trigger)
                        ? List.of(trigger)
                        : Stream.of(stateSchedule.done(), stateSchedule.failed())
                                .filter(schedule::isInternal)
                                .toList());
    }

    private ProofState take(ProofState state, Edge edge, AbstractValuation valuation) {
        valuation.perform(edge.label());
        Step step = requireNonNull(state.step());
        Set<Integer> spent = state.spentTriggers().isEmpty()
                ? state.spentTriggers()
                : state.spentTriggers().stream()
                        .filter(trigger -> staysSpent(trigger, edge.label()))
                        .collect(Collectors.toUnmodifiableSet());
        Step next = mayHaveRaisedAnything(valuation.lookaheadPhase())
                ? new Step(List.of(), Set.of(), LookaheadPhase.UNFORESEEN)
                : new Step(
                        Stream.concat(step.raised().stream(), edge.label().raised().stream())
                                .toList(),
                        step.deferredEvents(),
                        valuation.lookaheadPhase());
        return new ProofState(
                edge.target(), next, spent, state.known(), monitor.after(state.monitorState(), state.row(), edge));
    }

    private boolean staysSpent(int trigger, Label label) {
        InternalTrigger internal = schedule.internalTrigger(trigger);
        TimerPlan timer = internal.timer();
        return label.operations(Operation.Kind.STOP).noneMatch(stop -> stop.subject() == internal.state())
                && (timer == null || !timer.mayBeMovedBy(label));
    }

    private static Set<Integer> plus(Set<Integer> set, List<Integer> more) {
        return Stream.concat(set.stream(), more.stream()).collect(Collectors.toUnmodifiableSet());
    }
}
