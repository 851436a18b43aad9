package dev.detent.internal.verify.rules;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.table.Edge;
import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.Macrostep;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.StateSchedule;
import dev.detent.internal.table.Table;
import dev.detent.internal.verify.rules.ProofState.Step;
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
 * Takes a {@link ProofState} one transition further. Every real run is among those that it gives.
 *
 * <p>Beside the fields, it is loose about two things. Any event that a state defers may have been held, any number of
 * times. And a timer may fire unless one that was armed no later, with a shorter delay, has yet to.
 */
final class ProofSuccessors {
    private final Table table;
    private final Schedule schedule;
    private final RuleMonitor monitor;
    private final ChoiceEnumerator choices;
    private final boolean actionsRaise;

    /** @param actionsRaise whether to let any events follow a Java action, in any order, as it may have raised them */
    ProofSuccessors(Table table, RuleMonitor monitor, ChoiceEnumerator choices, boolean actionsRaise) {
        this.table = table;
        this.schedule = table.schedule();
        this.monitor = monitor;
        this.choices = choices;
        this.actionsRaise = actionsRaise;
    }

    /** Returns the next state on the way that the choices pick; null if that way ends here. */
    @Nullable
    ProofState next(ProofState state, AbstractValuation valuation) {
        if (state.row() == Macrostep.BEFORE_START) {
            return take(state, table.start(), valuation);
        }
        return state.step() == null ? begin(state, valuation) : goOn(state, valuation);
    }

    /** From rest: an event, a timer, the end of a task, or {@code advance()}. */
    private @Nullable ProofState begin(ProofState state, AbstractValuation valuation) {
        Row row = table.row(state.row());
        int[] triggers = inputs(state.row());
        int index = choices.pick(triggers.length
                + (row.defers().isEmpty() && row.edgesOn(Edge.ALWAYS).isEmpty() ? 0 : 1));
        Step fresh = Step.fresh(row.defers());
        if (index == triggers.length) {
            return state.with(fresh);
        }
        int trigger = triggers[index];
        if (schedule.isInternal(trigger) && !canCome(trigger, state.spent())) {
            return null;
        }
        if (schedule.is(InternalTrigger.Kind.TIMER, trigger)) {
            valuation.assumptions().assumed().add("the time between steps");
        }
        ProofState given =
                new ProofState(state.row(), null, spending(trigger, state.spent()), state.known(), state.mark());
        Edge edge = valuation.select(row, trigger);
        return edge != null ? take(given.with(fresh), edge, valuation) : schedule.isInternal(trigger) ? given : null;
    }

    /** A timer runs out also in a row where no guard of it can hold, and which therefore has no edge for it. */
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

    /** Within a step: {@code always}, else a raised event, else a held one, else rest. */
    private @Nullable ProofState goOn(ProofState state, AbstractValuation valuation) {
        Row row = table.row(state.row());
        Step step = requireNonNull(state.step());
        Edge always = valuation.select(row, Edge.ALWAYS);
        if (always != null) {
            return take(state, always, valuation);
        }
        if (mayHaveRaisedAnything(step.lookaheadPhase())) {
            return choices.either() ? takeAnyOf(state, raisable(row), valuation) : rest(state);
        }
        if (!step.raised().isEmpty()) {
            int trigger = step.raised().get(0);
            valuation.beginQueuedEvent(false);
            Edge edge = valuation.select(row, trigger);
            ProofState rest = state.with(new Step(
                    List.copyOf(step.raised().subList(1, step.raised().size())),
                    edge == null && row.defers().contains(trigger) ? plus(step.held(), List.of(trigger)) : step.held(),
                    valuation.lookaheadPhase()));
            return edge == null ? rest : take(rest, edge, valuation);
        }
        if (!step.held().isEmpty()) {
            valuation.assumptions().assumed().add("which deferred events are held");
            if (choices.either()) {
                return takeAnyOf(state, step.held().stream().sorted().toList(), valuation);
            }
        }
        return rest(state);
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

    private ProofState rest(ProofState state) {
        return new ProofState(
                state.row(), null, state.spent(), state.known(), monitor.atRest(state.mark(), state.row()));
    }

    private boolean canCome(int trigger, Set<Integer> spent) {
        InternalTrigger signal = schedule.internalTrigger(trigger);
        boolean waits = signal.kind() == InternalTrigger.Kind.TIMER
                && table.hierarchy().active(List.of(signal.state())).stream()
                        .flatMap(state -> schedule.of(state).timers().stream())
                        .anyMatch(other ->
                                schedule.internalTrigger(other).delay() < signal.delay() && !spent.contains(other));
        return !waits && signal.kind() != InternalTrigger.Kind.COMPLETION && !spent.contains(trigger);
    }

    private Set<Integer> spending(int trigger, Set<Integer> spent) {
        if (!schedule.isInternal(trigger)) {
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
        Set<Integer> spent = state.spent().isEmpty()
                ? state.spent()
                : state.spent().stream()
                        .filter(signal -> edge.label()
                                .operations(Operation.Kind.STOP)
                                .noneMatch(stop -> stop.subject()
                                        == schedule.internalTrigger(signal).state()))
                        .collect(Collectors.toUnmodifiableSet());
        Step next = mayHaveRaisedAnything(valuation.lookaheadPhase())
                ? new Step(List.of(), Set.of(), LookaheadPhase.UNFORESEEN)
                : new Step(
                        Stream.concat(step.raised().stream(), edge.label().raised().stream())
                                .toList(),
                        step.held(),
                        valuation.lookaheadPhase());
        return new ProofState(
                edge.target(), next, spent, state.known(), monitor.after(state.mark(), state.row(), edge));
    }

    private static Set<Integer> plus(Set<Integer> set, List<Integer> more) {
        return Stream.concat(set.stream(), more.stream()).collect(Collectors.toUnmodifiableSet());
    }
}
