package dev.detent.internal.step;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;

import dev.detent.StepFailedException;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.PayloadReader;
import dev.detent.internal.expr.SensitiveValues;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Table;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Builds the exceptions of failed steps, with their messages. */
public final class StepFailures {
    static final String TOO_MANY_DEFERRED =
            "the instance already has " + MessageText.count(PendingWork.MAX_DEFERRED_EVENTS, "deferred event")
                    + ", which is the most that it can keep";

    private StepFailures() {}

    static StepFailedException ofGuard(
            InstanceState<?, ?, ?> instance, LinkedMicrostep<?, ?, ?> microstep, Exception cause) {
        return ofGuard(instance.sensitiveValues(), instance.linked, microstep, cause);
    }

    static StepFailedException ofGuard(
            SensitiveValues values,
            LinkedWorkflow<?, ?, ?> linked,
            LinkedMicrostep<?, ?, ?> microstep,
            Exception cause) {
        keepInterrupt(cause);
        return of(
                values, linked, microstep, "the guard " + microstep.edge.label().guard(), cause);
    }

    static StepFailedException ofAction(
            InstanceState<?, ?, ?> instance, LinkedMicrostep<?, ?, ?> microstep, int operation, Throwable cause) {
        Operation failed = microstep.operation(operation);
        return of(
                instance.sensitiveValues(),
                instance.linked,
                microstep,
                failed.kind() == Operation.Kind.DO ? "the action " + quote(failed.name()) : quote(failed.toString()),
                cause);
    }

    /**
     * Returns the exception for a payload whose accessor threw. The payload's values are then unknown, so the cause's
     * whole message is masked if the payload has a sensitive field.
     */
    static <E> StepFailedException ofPayload(LinkedWorkflow<?, E, ?> linked, E event, RuntimeException cause) {
        SensitiveValues values = Field.anySensitive(linked.table.payloadOf(linked.events.numberOf(event)))
                ? SensitiveValues.NONE.andMessagesOf(cause)
                : SensitiveValues.NONE;
        return withCause(
                linked.table.name() + ": reading the payload failed for " + quote(event.toString()), cause, values);
    }

    /** Returns the exception for a deadline or for children that cannot be worked out. The failure has a cause. */
    static StepFailedException ofPendingWork(InstanceState<?, ?, ?> instance, RuntimeException failure) {
        return withCause(
                instance.linked.table.name() + ": " + failure.getMessage(),
                requireNonNull(failure.getCause()),
                instance.sensitiveValues());
    }

    static StepFailedException ofTimerLoop(Table table, int trigger) {
        return new StepFailedException(
                table.name() + ": the timer " + quote(table.triggerName(trigger))
                        + " keeps firing at one instant, because its deadline is in the past each time that it"
                        + " is armed",
                null);
    }

    static StepFailedException ofWorkLoop(Table table, int state) {
        return new StepFailedException(
                table.name() + ": " + quote(table.states().get(state))
                        + " keeps being entered at one instant, because it has nothing to wait for each time",
                null);
    }

    /** Returns the failure to convert a payload to a record, without the values of the payload's sensitive fields. */
    static IllegalArgumentException ofConversion(
            @Nullable PayloadReader reader, @Nullable Object payload, IllegalArgumentException failure) {
        if (reader == null || !Field.anySensitive(reader.fields()) || !(payload instanceof Map<?, ?> given)) {
            return failure;
        }
        SensitiveValues values = SensitiveValues.NONE.and(reader.fields(), given);
        return new IllegalArgumentException(
                values.redact(String.valueOf(failure.getMessage())),
                values.redact(failure).getCause());
    }

    /** Returns the failure for the future of a call, which is a cancellation if the step's action was cancelled. */
    public static Throwable asSeenByCaller(Throwable failure) {
        return failure instanceof StepFailedException && failure.getCause() instanceof CancellationException
                ? new CancellationException(failure.getMessage()).initCause(failure)
                : failure;
    }

    /** Sets the interrupt flag again if this thread threw {@link InterruptedException}, so that it is not lost. */
    static void keepInterrupt(Throwable thrown) {
        if (thrown instanceof InterruptedException) {
            Thread.currentThread().interrupt();
        }
    }

    /**
     * Returns the exception for a step that does not come to rest. The message shows the last round of the loop: the
     * microsteps since the previous occurrence of the latest microstep.
     */
    static StepFailedException ofLoop(LinkedWorkflow<?, ?, ?> linked, List<? extends LinkedMicrostep<?, ?, ?>> taken) {
        LinkedMicrostep<?, ?, ?> latest = taken.get(taken.size() - 1);
        int first = taken.size() - 1;
        while (first > 0
                && !(taken.get(first - 1).edge.equals(latest.edge)
                        && taken.get(first - 1).source.configuration().equals(latest.source.configuration()))) {
            first--;
        }
        String route = LinkedMicrostep.route(linked.table, taken.subList(first, taken.size()));

        return new StepFailedException(
                linked.table.name() + ": the step did not come to rest within "
                        + MessageText.count(MacrostepRunner.MAX_MICROSTEPS, "transition") + ": " + route,
                null);
    }

    private static StepFailedException of(
            SensitiveValues values,
            LinkedWorkflow<?, ?, ?> linked,
            LinkedMicrostep<?, ?, ?> microstep,
            String what,
            Throwable cause) {
        String where = microstep == linked.start
                ? "at the start"
                : "on " + LinkedMicrostep.route(linked.table, List.of(microstep));
        return withCause(linked.table.name() + ": " + what + " failed " + where, cause, values);
    }

    /**
     * Returns an exception whose message ends with the redacted text of its cause. The cause itself is left as it is.
     */
    private static StepFailedException withCause(String summary, Throwable cause, SensitiveValues values) {
        return values.attachTo(new StepFailedException(
                summary + ": "
                        + values.redact(
                                cause instanceof BadValueException
                                        ? String.valueOf(cause.getMessage())
                                        : cause.toString()),
                cause));
    }
}
