package dev.detent.internal.step;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.StepFailedException;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.table.Operation;
import java.util.List;

/** Words the exceptions of failed steps. */
final class StepFailures {
    static final String TOO_MANY_DEFERRED = "the instance holds "
            + MessageText.count(PendingWork.MAX_DEFERRED_EVENTS, "deferred event") + ", which is all that it can";

    private StepFailures() {}

    static StepFailedException ofGuard(
            LinkedWorkflow<?, ?, ?> program, LinkedMicrostep<?, ?, ?> move, Exception cause) {
        keepInterrupt(cause);
        return of(program, move, "the guard " + move.edge.label().guard(), cause);
    }

    static StepFailedException ofAction(
            LinkedWorkflow<?, ?, ?> program, LinkedMicrostep<?, ?, ?> move, int operation, Throwable cause) {
        Operation failed = move.operation(operation);
        return of(
                program,
                move,
                failed.kind() == Operation.Kind.DO ? "the action " + quote(failed.name()) : quote(failed.toString()),
                cause);
    }

    static StepFailedException ofPayload(LinkedWorkflow<?, ?, ?> program, Object event, RuntimeException cause) {
        return new StepFailedException(
                program.table.name() + ": reading the payload failed for " + quote(event.toString()) + ": " + cause,
                cause);
    }

    /** For what was thrown in this thread: catching an interrupt must not clear it. */
    static void keepInterrupt(Throwable thrown) {
        if (thrown instanceof InterruptedException) {
            Thread.currentThread().interrupt();
        }
    }

    /** Names the last round of the loop: the moves since the latest one was taken before. */
    static StepFailedException ofLoop(LinkedWorkflow<?, ?, ?> program, List<? extends LinkedMicrostep<?, ?, ?>> taken) {
        int last = taken.size() - 1;
        var round = taken.subList(taken.subList(0, last).lastIndexOf(taken.get(last)) + 1, taken.size());
        String route = program.table.route(
                round.get(0).outcome.source.number(),
                round.stream().map(move -> move.edge).toList());
        return new StepFailedException(
                program.table.name() + ": the step did not come to rest within "
                        + MessageText.count(MacrostepRunner.MAX_MICROSTEPS, "transition") + ": " + route,
                null);
    }

    private static StepFailedException of(
            LinkedWorkflow<?, ?, ?> program, LinkedMicrostep<?, ?, ?> move, String what, Throwable cause) {
        String where = move == program.start
                ? "at the start"
                : "on " + program.table.route(move.outcome.source.number(), List.of(move.edge));
        return new StepFailedException(program.table.name() + ": " + what + " failed " + where + ": " + cause, cause);
    }
}
