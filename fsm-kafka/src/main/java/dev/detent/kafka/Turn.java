package dev.detent.kafka;

import static dev.detent.internal.diagnostic.Words.quote;
import static java.util.Objects.requireNonNull;

import dev.detent.RestoreException;
import dev.detent.StepFailedException;
import dev.detent.internal.diagnostic.Words;
import dev.detent.internal.step.DetachedInstance;
import dev.detent.internal.step.EnumNames;
import dev.detent.internal.step.Launch;
import dev.detent.internal.step.Position;
import dev.detent.kafka.DeadLetter.Why;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What one input, or one deadline, does to one instance. It touches no store and no stream, so whatever it catches is
 * the fault of the record or the workflow; Kafka's own failures reach Kafka Streams.
 */
final class Turn<S, E, C> {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowStreams.class);

    private final Engine<S, E, C> engine;
    private final Duration actionTimeout;
    private final long until;
    private final String id;
    private final byte @Nullable [] value;
    private final List<Object> out = new ArrayList<>();
    private @Nullable WorkingCopy<S, E, C> copy;
    private @Nullable Stored before;
    private @Nullable Stored after;
    private long firstRevision;

    /**
     * @param until when to stop taking due steps
     * @param value what the store has under the id
     */
    Turn(Engine<S, E, C> engine, Duration actionTimeout, long until, String id, byte @Nullable [] value) {
        this.engine = engine;
        this.actionTimeout = actionTimeout;
        this.until = until;
        this.id = id;
        this.value = value;
    }

    /** The records to send on, in order. */
    List<Object> out() {
        return out;
    }

    /** Null if there was no instance, or none that could be read. */
    @Nullable
    Stored before() {
        return before;
    }

    /** Null for the same reasons, or if it was purged. */
    @Nullable
    Stored after() {
        return after;
    }

    void take(@Nullable Input input) {
        try {
            if (id.isEmpty()) {
                throw Rejection.malformed("the record's key must be the id of an instance");
            }
            Command.of(input).accept(this);
        } catch (RuntimeException | Error failure) {
            // Steps that were due before the input hold all the same. An upgrade alone does not.
            if (before != null && copy != null && (!out.isEmpty() || copy.instance.revision() != firstRevision)) {
                after = copy.stored();
            }
            bury(failure, input);
        }
    }

    /** Does what is due. What fails stays due and is tried again later, with one dead letter for each cause. */
    void wake() {
        try {
            load().catchUp(until);
            load().requestRetries();
            after = load().stored();
        } catch (RuntimeException | Error failure) {
            boolean progressed = copy != null && copy.instance.revision() != firstRevision;
            int failures = before == null || progressed ? 0 : before.failures();
            Stored reached = copy == null ? before : copy.stored();
            String cause = Words.kebab(why(failure));
            after = reached == null ? null : reached.postponed(engine.now(), failures, cause);
            if (failures == 0 || !cause.equals(requireNonNull(before).cause()) || isFatal(failure)) {
                bury(failure, null);
            }
        }
    }

    void start(Map<String, ?> data) {
        Position position;
        try {
            position = engine.positions.start(EnumNames.inData(engine.program, data));
        } catch (IllegalArgumentException misfit) {
            throw Rejection.malformed(String.valueOf(misfit.getMessage()));
        }
        create(position).start();
        wake();
    }

    void restore(String snapshot) {
        WorkingCopy<S, E, C> restored = create(engine.positions.restore(snapshot, id));
        out.add(engine.outcomes.of(StepOutcome.Kind.RESTORED, restored.instance));
        after = restored.stored();
    }

    void send(String event, @Nullable Object payload) {
        catchUpOrReject();
        load().send(event, payload);
        wake();
    }

    void advance() {
        catchUpOrReject();
        load().advance();
        wake();
    }

    void receive(Command.Answer answer) {
        Launch<C> attempt = engine.attempt(load().instance, answer.task(), answer.key(), answer.attempt());
        try {
            // A result is only noted, so it may go ahead of a backlog: its step still waits its turn.
            load().catchUp(until);
        } catch (StepFailedException staysDue) {
            // The work is done, so its result is kept. The step is tried again below.
        }
        Throwable failure = answer.failure();
        Object result = EnumNames.inResult(attempt, answer.result());
        load().receive(failure == null ? attempt.succeeded(result) : attempt.failed(failure), engine.now());
        wake();
    }

    void purge() {
        catchUpOrReject();
        if (!load().instance.isDone()) {
            throw new Rejection(Why.NOT_FINISHED, describe() + " has not finished");
        }
        out.add(engine.outcomes.of(StepOutcome.Kind.PURGED, load().instance));
        after = null;
    }

    private void catchUpOrReject() {
        if (!load().catchUp(until)) {
            throw new Rejection(
                    Why.BACKLOG,
                    describe() + " has more steps due before this input than one transaction can take;"
                            + " send it again once those are taken");
        }
    }

    private WorkingCopy<S, E, C> create(Position position) {
        if (value != null) {
            throw new Rejection(Why.ID_IN_USE, describe() + " exists already");
        }
        copy = new WorkingCopy<>(engine, actionTimeout, engine.instance(id, position), Map.of(), out);
        return copy;
    }

    private WorkingCopy<S, E, C> load() {
        if (copy == null) {
            if (value == null) {
                throw new Rejection(Why.UNKNOWN_ID, describe() + " has not been started");
            }
            Stored stored = Stored.read(value);
            before = stored;
            after = stored;
            DetachedInstance<S, E, C> instance = engine.revive(id, stored.snapshot());
            instance.hasRestedSince(stored.entered());
            firstRevision = instance.revision();
            copy = new WorkingCopy<>(engine, actionTimeout, instance, stored.requested(), out);
            if (!instance.agenda().jobs().isEmpty() && engine.compareVersionOf(stored.snapshot()) < 0) {
                copy.upgraded();
            }
        }
        return copy;
    }

    private void bury(Throwable failure, @Nullable Input input) {
        if (isFatal(failure)) {
            throw (Error) failure;
        }
        DeadLetter letter = DeadLetter.of(why(failure), failure, input);
        // The reporter has logged a step's failure.
        if (!(failure instanceof StepFailedException || failure instanceof Error)) {
            LOG.warn("{}: a dead letter: {}", describe(), Words.printable(letter.error()));
        }
        out.add(letter);
    }

    private static Why why(Throwable failure) {
        return failure instanceof Rejection rejection
                ? rejection.why
                : failure instanceof RestoreException ? Why.UNRESTORABLE : Why.STEP_FAILED;
    }

    /** The record is not to blame, and another process may take it. */
    private static boolean isFatal(Throwable failure) {
        return failure instanceof VirtualMachineError && !(failure instanceof StackOverflowError);
    }

    private String describe() {
        return engine.name() + " " + quote(Words.printable(id));
    }
}
