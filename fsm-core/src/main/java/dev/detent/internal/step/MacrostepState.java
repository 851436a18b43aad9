package dev.detent.internal.step;

import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.table.Schedule;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * What a step must remember once it is more than one transition, has to wait, or touches the agenda. Most steps never
 * make one.
 */
final class MacrostepState<S, E, C> {
    private static final long UNREAD = Long.MIN_VALUE;

    /** The moves whose operations have all run. */
    final List<LinkedMicrostep<S, E, C>> taken = new ArrayList<>();

    /** The triggers that were raised and not yet looked at, oldest first. */
    final Queue<Integer> raised = new ArrayDeque<>();

    /** The held events that were neither taken nor deferred again. */
    final List<E> dropped = new ArrayList<>();

    /** The tasks that had succeeded, and whose state was left before a step could take that. */
    final List<Invocation> overtaken = new ArrayList<>();

    /** Staged. */
    PendingWork pendingWork;

    /** How many of the moves came before the latest event from outside. They do not count against the longest step. */
    int settled;

    /** The async action that the step is waiting for, if any. */
    @Nullable
    AsyncActionCall<S, E, C> awaited;

    /** Whether a Java action has raised an event. No proof has seen the rest of such a step. */
    boolean hasJavaRaised;

    /** Null until a step in which Java has raised goes on. */
    RuleEnforcer.@Nullable StepCheck ruleCheck;

    private long time = UNREAD;

    MacrostepState(PendingWork pendingWork) {
        this.pendingWork = pendingWork;
    }

    void raiseFromJava(int event) {
        raised.add(event);
        hasJavaRaised = true;
    }

    /** Times the step at a deadline, in place of the clock. */
    void happenAt(long deadline) {
        time = deadline;
    }

    /** The one moment at which the whole step happens. */
    long time(Clock clock) {
        if (time == UNREAD) {
            time = clock.millis();
        }
        return time;
    }

    void stop(int state, Schedule schedule) {
        pendingWork.invocations().stream()
                .filter(invocation -> invocation.state() == state && invocation.status() == Invocation.Status.SUCCEEDED)
                .forEach(overtaken::add);
        pendingWork = pendingWork.stopping(state, schedule);
    }

    AppliedStep<S, E> outcome() {
        return taken.size() == 1 && dropped.isEmpty() && overtaken.isEmpty()
                ? taken.get(0).outcome
                : AppliedStep.of(this);
    }
}
