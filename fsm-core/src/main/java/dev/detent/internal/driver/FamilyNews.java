package dev.detent.internal.driver;

import dev.detent.internal.pending.ChildEnd;
import dev.detent.internal.pending.ChildGroup;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.step.Interpreter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Commits what an instance hears from its parent or its children. Each method returns null if no revision is made. */
record FamilyNews<S, E, C>(Interpreter<S, E, C> instance, long now) {
    @Nullable
    StepResult<S, E, C> cancel() {
        if (instance.isDone()) {
            return null;
        }
        instance.commitCancellation(now);
        return new StepResult.Canceled<>(now);
    }

    /** Records ends. Only a decision makes a revision, so it does not matter whether they come together or singly. */
    @Nullable
    StepResult<S, E, C> recordEnds(List<ChildEnd> ends) {
        PendingWork before = instance.pendingWork();
        PendingWork after = instance.upkeepAt(now).afterEnds(before, ends);
        List<ChildGroup> decided = FamilyChanges.decidedBetween(before.family(), after.family());
        if (decided.isEmpty()) {
            instance.commitPendingWork(after);
            return null;
        }
        instance.commit(after);
        return new StepResult.ChildrenDecided<>(
                decided,
                after.invocationOf(decided.get(0).state()).orElseThrow().due());
    }
}
