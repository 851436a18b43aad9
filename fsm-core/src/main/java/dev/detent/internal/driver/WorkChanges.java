package dev.detent.internal.driver;

import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.PendingWork;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * How the work that a runtime has scheduled must change, after an instance's pending work has changed.
 *
 * @param movesDeadline whether the time of the instance's next step has changed
 * @param scheduled the invocations whose next attempt is new
 * @param canceled the invocations whose scheduled attempt is no longer to be made. A first attempt is not
 *     canceled when its state is left, because it may have begun; its result is then late
 * @param abandoned the invocations whose state has been left while their first attempt is scheduled
 */
public record WorkChanges(
        boolean movesDeadline, List<Invocation> scheduled, List<Invocation> canceled, List<Invocation> abandoned) {
    public static WorkChanges between(PendingWork before, PendingWork after) {
        Predicate<Invocation> isAbandoned = invocation -> invocation.attempt() == 1
                && !invocation.isUndo()
                && after.runnable().stream().noneMatch(invocation::isSameAs);
        return new WorkChanges(
                before.nextStepTime() != after.nextStepTime(),
                waitingOnlyIn(after, before).toList(),
                waitingOnlyIn(before, after).filter(isAbandoned.negate()).toList(),
                waitingOnlyIn(before, after).filter(isAbandoned).toList());
    }

    private static Stream<Invocation> waitingOnlyIn(PendingWork one, PendingWork other) {
        return one.runnable().stream()
                .filter(invocation ->
                        invocation.isWaiting() && !other.runnable().contains(invocation));
    }
}
