package dev.detent.kafka;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.detent.RestoreException;
import dev.detent.StepFailedException;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.driver.Command;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.step.EnumNames;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.NonStringKeys;
import dev.detent.internal.step.RestingState;
import dev.detent.internal.step.TaskAttempt;
import dev.detent.kafka.DeadLetter.Why;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Handles one input, or one deadline, for one instance. The handler touches no store and no stream, so any exception
 * that it catches is the fault of the record or the workflow. Kafka's own failures reach Kafka Streams.
 */
final class RecordHandler<S, E, C> {
    private static final int MAX_ERROR_CHARS = 2_000;

    /**
     * The time and the space that one handler may use.
     *
     * @param until when to stop taking due steps, on the workflow's clock
     * @param hasTime whether the transaction has time for a further step
     * @param stored the room for the instance's value in the store
     * @param sent the room for the value of a record that is sent on
     */
    record Limits(Duration actionTimeout, long until, BooleanSupplier hasTime, RecordLimit stored, RecordLimit sent) {}

    /**
     * The cause of a dead letter.
     *
     * @param ofInput false if a due step failed that no input waited for
     * @param logged whether the failure has been logged as that of a step
     */
    record Failure(Why why, Throwable thrown, boolean ofInput, boolean logged) {
        String error() {
            return Utf8.prefix(requireNonNullElse(thrown.getMessage(), thrown.toString()), MAX_ERROR_CHARS);
        }
    }

    private final ProcessorCore<S, E, C> core;
    private final Limits limits;
    private final String id;
    private final byte @Nullable [] valueBefore;
    private final List<Object> out = new ArrayList<>();
    private byte @Nullable [] value;
    private @Nullable WorkingCopy<S, E, C> copy;
    private @Nullable StoredValue before;
    private @Nullable StoredValue after;
    private long firstRevision;
    private boolean inputPostponed;

    /** Creates a handler for the id and the value that the store has under it, if any. */
    RecordHandler(ProcessorCore<S, E, C> core, Limits limits, String id, byte @Nullable [] value) {
        this.core = core;
        this.limits = limits;
        this.id = id;
        this.value = value;
        valueBefore = value;
    }

    /** Returns the records to send on, in order, with a {@link Failure} for each dead letter. */
    List<Object> out() {
        return out;
    }

    boolean changesValue() {
        return !Arrays.equals(valueBefore, value);
    }

    /** Returns what the store is to have under the id. */
    byte @Nullable [] value() {
        return value;
    }

    long wakeBefore() {
        return before == null ? PendingWork.NEVER : before.wake();
    }

    long wakeAfter() {
        return after == null ? PendingWork.NEVER : after.wake();
    }

    /** Returns whether the steps that were due used up the transaction's time, so that the input is yet to be taken. */
    boolean isInputPostponed() {
        return inputPostponed;
    }

    void take(ParsedInput command) {
        try {
            InstanceIds.check(id, valueBefore != null);
            command.action().accept(this);
        } catch (RuntimeException | Error failure) {
            // Steps that were due before the failed input are still committed. An upgrade alone is not.
            if (before != null && copy != null && (!out.isEmpty() || copy.instance.revision() != firstRevision)) {
                after = copy.stored();
            }
            addDeadLetter(failure, true);
        }
        encode(true);
    }

    void takeDeadline() {
        if (valueBefore != null) {
            wake();
            encode(false);
        }
    }

    /**
     * Does the work that is due. Work that fails stays due and is tried again later, with one dead letter for each
     * cause.
     */
    private void wake() {
        try {
            load().drive(new Command.Wake<>());
            after = load().stored();
        } catch (RuntimeException | Error failure) {
            boolean progressed = copy != null && copy.instance.revision() != firstRevision;
            int failures = before == null || progressed ? 0 : before.failures();
            StoredValue reached = copy == null ? before : copy.stored();
            String cause = MessageText.kebabCase(why(failure));
            after = reached == null ? null : reached.postponed(core.now(), failures, cause);
            if (failures == 0 || !cause.equals(requireNonNull(before).cause()) || ProcessorCore.isFatal(failure)) {
                addDeadLetter(failure, false);
            }
        }
    }

    /**
     * Encodes the new value. Each step has been checked for its size, but an upgrade or a lowered limit can still leave
     * a value too large.
     */
    private void encode(boolean ofInput) {
        if (before != null || after != null) {
            value = after == null ? null : after.bytes();
        }
        if (value != null && value.length > limits.stored().bytes() && changesValue()) {
            String excess = limits.stored().describeExcess("the instance", value.length);
            value = valueBefore;
            after = before == null || ofInput ? before : before.postponedLongest(core.now());
            out.clear();
            addDeadLetter(new StepFailedException(excess, null), ofInput);
        }
    }

    void start(Map<String, ?> data, EnumNames enums) {
        RestingState initial;
        try {
            initial = core.instanceFactory.start(enums.resolveInData(core.linked, data));
        } catch (IllegalArgumentException misfit) {
            throw InputRejectedException.malformed(String.valueOf(misfit.getMessage()));
        }
        create(initial).drive(new Command.Start<>());
        wake();
    }

    void restore(String snapshot) {
        WorkingCopy<S, E, C> restored = create(core.instanceFactory.restore(snapshot, id));
        restored.publish(StepOutcome.Kind.RESTORED);
        after = restored.stored();
    }

    void send(String name, @Nullable Object payload, EnumNames enums, NonStringKeys keys) {
        E event = core.event(name).orElse(null);
        if (event != null) {
            Object resolved =
                    enums.resolveInPayload(core.linked, event, keys.hideFromFields(core.linked, event, payload));
            takeStep(new Command.Send<>(event, resolved));
        } else if (drive(new Command.Wake<>())) {
            load().refuseUnknown(name);
            wake();
        }
    }

    void advance() {
        takeStep(new Command.Advance<>());
    }

    private void takeStep(Command<E> command) {
        if (drive(command)) {
            wake();
        }
    }

    void receive(ParsedInput.Answer answer) {
        try {
            load();
        } catch (RuntimeException | Error failure) {
            if (before != null && why(failure) == Why.STEP_FAILED) {
                // The loader of contexts threw. Without another request, the instance would wait for ever.
                after = before.withResend(answer.key(), answer.attempt(), core.now());
            }
            throw failure;
        }
        if (!answer.started()) {
            after = requireNonNull(before).withResend(answer.key(), answer.attempt(), core.now());
            return;
        }
        TaskAttempt<C> attempt = core.attempt(load().instance, answer.task(), answer.key(), answer.attempt());
        Throwable failure = answer.failure();
        Object result = answer.enums().resolveInResult(attempt, answer.result());
        load().requests.answer(failure == null ? attempt.succeeded(result) : attempt.failed(failure), core.now());
        wake();
    }

    void purge() {
        if (!drive(new Command.Wake<>())) {
            return;
        }
        if (!load().instance.isDone()) {
            throw new InputRejectedException(Why.NOT_FINISHED, describe() + " has not finished");
        }
        load().publish(StepOutcome.Kind.PURGED);
        after = null;
    }

    /** Carries out an input's command. Returns false if the input must wait for another transaction. */
    private boolean drive(Command<E> command) {
        if (load().drive(command)) {
            return true;
        }
        if (load().hasTimeForStep()) {
            throw new InputRejectedException(
                    Why.BACKLOG,
                    describe() + " has more steps due before this input than one transaction can take;"
                            + " send it again once those are taken");
        }
        inputPostponed = true;
        after = load().stored();
        return false;
    }

    private WorkingCopy<S, E, C> create(RestingState initial) {
        if (valueBefore != null) {
            throw new InputRejectedException(Why.ID_IN_USE, describe() + " exists already");
        }
        copy = new WorkingCopy<>(core, limits, core.instance(id, initial), Map.of(), out);
        return copy;
    }

    private WorkingCopy<S, E, C> load() {
        if (copy == null) {
            if (valueBefore == null) {
                throw new InputRejectedException(Why.UNKNOWN_ID, describe() + " has not been started");
            }
            StoredValue stored = StoredValue.read(valueBefore);
            before = stored;
            after = stored;
            Interpreter<S, E, C> instance = core.restore(id, stored.snapshot());
            instance.setEnteredAt(stored.entered());
            firstRevision = instance.revision();
            copy = new WorkingCopy<>(core, limits, instance, stored.requested(), out);
            if (!instance.pendingWork().invocations().isEmpty() && core.compareVersionOf(stored.snapshot()) < 0) {
                copy.requests.attempts.upgraded(core.now());
            }
        }
        return copy;
    }

    private void addDeadLetter(Throwable failure, boolean ofInput) {
        if (ProcessorCore.isFatal(failure)) {
            throw (Error) failure;
        }
        out.add(new Failure(why(failure), failure, ofInput, copy != null && copy.hasReported(failure)));
    }

    private static Why why(Throwable failure) {
        return failure instanceof InputRejectedException rejection
                ? rejection.why
                : failure instanceof RestoreException ? Why.UNRESTORABLE : Why.STEP_FAILED;
    }

    private String describe() {
        return core.name() + " " + MessageText.printable(quote(id));
    }
}
