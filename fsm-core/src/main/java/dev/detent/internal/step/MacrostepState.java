package dev.detent.internal.step;

import dev.detent.EmittedMessage;
import dev.detent.internal.expr.Slots;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.MissedRounds;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Table;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The working state of a step that has several microsteps, has to wait, or changes the pending work. Most steps never
 * create this object.
 */
final class MacrostepState<S, E, C> {
    private static final long UNREAD = Long.MIN_VALUE;

    /** The microsteps whose operations have all run. */
    final List<LinkedMicrostep<S, E, C>> taken = new ArrayList<>();

    /** The triggers that were raised and have not yet been tried, oldest first. */
    final Queue<PendingWork.QueuedEvent> raised = new ArrayDeque<>();

    /** The messages that have fields, in the order of their emission. The other messages are known from their edges. */
    final Queue<EmittedMessage> messagesWithFields = new ArrayDeque<>(0);

    /** The lines that the step's {@code log} operations have given. */
    final List<String> logged = new ArrayList<>();

    /** The deferred events that were neither taken nor deferred again. */
    final List<E> dropped = new ArrayList<>();

    /** The invocations that had succeeded, but whose state was left before a step could take their result. */
    final List<Invocation> lateInvocations = new ArrayList<>();

    /** The pending work as this step has changed it so far. It is not yet committed. */
    PendingWork pendingWork;

    /**
     * The number of microsteps that came before the latest event from outside the step. Those microsteps do not count
     * against {@link MacrostepRunner#MAX_MICROSTEPS}.
     */
    int uncountedMicrosteps;

    /** The async action that the step is waiting for, if any. */
    @Nullable
    AsyncActionCall<S, E, C> awaited;

    /** Whether a Java action has raised an event. No proof covers the rest of such a step. */
    boolean hasJavaRaised;

    /** The check of the proven rules. Null until the step continues after a Java action has raised an event. */
    RuleEnforcer.@Nullable StepCheck ruleCheck;

    /** The timers that have fired while the instance catches up. Null unless a deadline began this step. */
    @Nullable
    MissedRounds missedRounds;

    private long time = UNREAD;

    MacrostepState(PendingWork pendingWork) {
        this.pendingWork = pendingWork;
    }

    void raiseFromJava(PendingWork.QueuedEvent event) {
        raised.add(event);
        hasJavaRaised = true;
    }

    /** Sets the step's time to a deadline, so that the clock is not read. */
    void setTime(long deadline) {
        time = deadline;
    }

    /** Returns the single time at which the whole step happens. The clock is read at most once. */
    long time(Clock clock) {
        if (time == UNREAD) {
            time = clock.millis();
        }
        return time;
    }

    void stop(int state, Table table) {
        pendingWork.invocations().stream()
                .filter(invocation -> invocation.state() == state
                        && invocation.status() == Invocation.Status.SUCCEEDED
                        && invocation.planIn(table).isJava())
                .forEach(lateInvocations::add);
        pendingWork = pendingWork.stopping(state, table);
    }

    /**
     * Notes which states the finished step has entered, and when. Their timers skip the rounds that they have missed.
     * Then works out the deadlines that are not fixed.
     */
    void noteEntries(InstanceState<S, E, C> instance) {
        if (!pendingWork.past().followsStates()) {
            return;
        }
        LinkedWorkflow<S, E, C> linked = instance.linked;
        Table table = linked.table;
        Slots data = instance.stagedData();
        Set<Integer> entered = new HashSet<>();
        for (LinkedMicrostep<S, E, C> microstep : taken) {
            Configuration target = microstep.target.configuration();
            entered.addAll(
                    microstep == linked.start
                            ? table.active(target)
                            : microstep.edge.affectedStates(
                                    table.hierarchy(), target, microstep.source.configuration()));
        }
        List<Integer> active = table.active(end().configuration());

        long now = time(linked.clock());
        Map<Integer, Long> entries = new HashMap<>();
        if (missedRounds == null) {
            entered.forEach(state -> entries.put(state, now));
        } else {
            long skipped = missedRounds.timeToSkip(
                    entered,
                    table.schedule(),
                    (timer, start) -> linked.deadlines
                            .armed(timer, data, start, start, start)
                            .map(PendingWork.Timer::due));
            // A parent may have skipped rounds, and so have been entered after this step's deadline. A child is never
            // entered before its parent, because the proofs rely on that for the order of their timers.
            for (int state : active) {
                if (entered.contains(state)) {
                    int parent = table.hierarchy().parent(state);
                    long ofParent =
                            entries.getOrDefault(parent, pendingWork.past().entryOf(parent, now));
                    entries.put(state, Math.max(now + skipped, ofParent));
                }
            }
            pendingWork = pendingWork.restartingTimers(entries, table.schedule());
        }
        pendingWork = pendingWork.with(pendingWork.past().afterStep(active, entries, now));
        if (!linked.deadlines.areAllFixed()) {
            pendingWork = linked.deadlines.afterStep(
                    pendingWork,
                    end().configuration(),
                    entered,
                    instance.committedState().data(),
                    data,
                    now);
        }
    }

    /** Begins the children and the compensation of the states that the finished step has entered. */
    void beginWork(InstanceState<S, E, C> instance) {
        if (pendingWork.needsUpkeep()) {
            pendingWork = instance.upkeepAt(time(instance.linked.clock()))
                    .afterStep(
                            pendingWork,
                            end().configuration(),
                            instance.stagedData(),
                            !instance.table()
                                    .schedule()
                                    .isInternal(taken.get(0).edge.trigger()));
        }
    }

    /** Returns whether the finished step has left another that is due at the same instant. */
    boolean leavesStepDue() {
        return time != UNREAD && pendingWork.nextStepTime() <= time;
    }

    AppliedStep<S, E> outcome() {
        return taken.size() == 1
                        && dropped.isEmpty()
                        && lateInvocations.isEmpty()
                        && messagesWithFields.isEmpty()
                        && logged.isEmpty()
                        && !leavesStepDue()
                ? taken.get(0).outcome
                : AppliedStep.of(this);
    }

    /** Returns the row that the microsteps so far lead to. */
    LinkedRow<S, E, C> end() {
        return taken.get(taken.size() - 1).target;
    }
}
