package dev.detent.internal.driver;

import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.PendingWork;
import java.util.List;
import java.util.stream.Stream;

/**
 * How the work that a runtime has scheduled must change, after an instance's pending work has changed.
 *
 * @param movesDeadline whether the time of the instance's next step has changed
 * @param scheduled the invocations whose next attempt is new
 * @param canceled the invocations whose scheduled attempt is no longer to be made. A task runs at least once, so a
 *     first attempt is not canceled when its state is left; that attempt's result is then late
 */
public record WorkChanges(boolean movesDeadline, List<Invocation> scheduled, List<Invocation> canceled) {
    public static WorkChanges between(PendingWork before, PendingWork after) {
        return new WorkChanges(
                before.nextStepTime() != after.nextStepTime(),
                waitingOnlyIn(after, before).toList(),
                waitingOnlyIn(before, after)
                        .filter(invocation -> invocation.attempt() > 1
                                || after.invocation(invocation.key()).isPresent())
                        .toList());
    }

    private static Stream<Invocation> waitingOnlyIn(PendingWork one, PendingWork other) {
        return one.invocations().stream()
                .filter(invocation ->
                        invocation.isWaiting() && !other.invocations().contains(invocation));
    }
}
