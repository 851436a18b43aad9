package dev.detent.internal.step;

import static java.util.Objects.requireNonNull;

import dev.detent.AsyncAction;
import dev.detent.Call;
import dev.detent.Guard;
import dev.detent.PermanentFailureException;
import dev.detent.internal.binding.CallSwitch;
import dev.detent.internal.expr.PayloadReader;
import dev.detent.internal.pending.Compensation;
import dev.detent.internal.pending.Emission;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.Payloads;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.table.CallSites;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.TaskPlan;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What an instance keeps while a step runs, and the {@link Call} that the step's guards and actions are given.
 *
 * <p>The fields refer to microsteps by number, so that storing them needs no write barrier of the garbage collector. A
 * step of one transition that sets no data allocates nothing.
 */
public abstract class StepContext<S, E, C> extends InstanceState<S, E, C>
        implements Call<S, E, C>, GuardLinker.Selecting {
    static final byte IDLE = 0;
    static final byte IN_GUARD = 1;
    static final byte IN_ACTION = 2;
    static final byte SUSPENDED = 3;
    static final byte IN_CALLBACK = 4;

    /**
     * Which kind of user code is running. This is a byte and not an enum, so that storing it needs no write barrier.
     */
    byte phase = IDLE;

    /** The number of the microstep whose guard or operation is running. */
    private int microstep;

    /** The index of the running operation among those of its microstep. */
    int operation;

    @Nullable
    Object payload;

    /** The working state of the step. Null until the step needs it. */
    @Nullable
    MacrostepState<S, E, C> macrostep;

    StepContext(LinkedWorkflow<S, E, C> linked, @Nullable C context, RestingState initial) {
        super(linked, context, initial);
    }

    /** Returns the async action that the step is waiting for, or null if the step is not suspended. */
    public final @Nullable AsyncActionCall<S, E, C> suspension() {
        return phase == SUSPENDED ? macrostep().awaited : null;
    }

    /** Returns whether a guard, an action, a listener or a sync task of this instance is running. */
    public final boolean isStepping() {
        return phase != IDLE;
    }

    /**
     * Marks whether a listener or a sync task is running. Such code must not begin a step, because the call that runs
     * it has not ended.
     */
    public final void setInCallback(boolean inCallback) {
        phase = inCallback ? IN_CALLBACK : IDLE;
    }

    /** Starts an async action. The {@link MacrostepRunner} then sees whether the step must wait for it. */
    final void await(AsyncAction<S, E, C> action) throws Exception {
        macrostep().awaited = AsyncActionCall.start(action, this);
    }

    /** Makes the changes of timers that come after a microstep's operations. */
    final void changeTimers(LinkedMicrostep<S, E, C> performed) {
        // Without the test, the method reference would be allocated for every step.
        if (performed.changesTimers) {
            performed.effects.timerChanges().forEach(this::startOrStop);
        }
    }

    /** Starts or stops the timers and the task of the operation's state. */
    final void startOrStop(Operation change) {
        if (change.kind() == Operation.Kind.START) {
            startTimersAndTask(change.subject());
        } else {
            macrostep().stop(change.subject(), linked.table);
        }
    }

    private void startTimersAndTask(int state) {
        MacrostepState<S, E, C> step = macrostep();
        long now = step.time(linked.clock());
        step.pendingWork = step.pendingWork.startingTimers(state, linked.table.schedule(), now);
        TaskPlan task = linked.table.schedule().of(state).task();
        if (task != null) {

            step.pendingWork =
                    withKeys(step.pendingWork.startingTask(state, linked.table, idOrNull(), nextRevision(), now));
            if (task.undo() != null) {
                step.pendingWork = Compensation.failingIfFull(step.pendingWork, state, now);
            }
        }
    }

    /** Evaluates the {@code key} expression of each invocation that has no key yet. A failure fails the task. */
    final PendingWork withKeys(PendingWork pendingWork) {
        PendingWork keyed = pendingWork;
        for (Invocation invocation : pendingWork.invocations()) {
            if (invocation.isWaiting() && invocation.key().equals(Invocation.NO_KEY)) {
                keyed = keyed.with(withKey(invocation));
            }
        }
        return keyed;
    }

    private Invocation withKey(Invocation invocation) {
        String problem = "it is empty";
        try {
            String key = requireNonNull(linked.taskKey(invocation.state(), this));
            if (!key.isEmpty()) {
                return Invocation.waiting(invocation.state(), key, invocation.serial(), 1, invocation.due());
            }
        } catch (RuntimeException failure) {
            problem = Invocation.errorOf(failure);
        }
        TaskPlan plan = linked.table.schedule().taskOf(invocation.state());
        return invocation.failed(
                plan, new PermanentFailureException("the task has no key: " + problem), invocation.due());
    }

    @Override
    protected final long stepTime() {
        return macrostep().time(linked.clock());
    }

    final MacrostepState<S, E, C> macrostep() {
        if (macrostep == null) {
            macrostep = new MacrostepState<>(pendingWork());
        }
        return macrostep;
    }

    /** Discards whatever the step has not committed, unless the step is only suspended. */
    final void endStep() {
        if (phase == SUSPENDED) {
            return;
        }
        phase = IDLE;
        dropStagedData();
        // Even a store of null pays for the garbage collector's write barrier.
        if (payload != null || macrostep != null) {
            payload = null;
            macrostep = null;
        }
    }

    private LinkedMicrostep<S, E, C> running() {
        if (phase == IDLE || phase == IN_CALLBACK) {
            throw new IllegalStateException("a call is valid only while its guard or action runs");
        }
        return latestMicrostep();
    }

    /** Returns the microstep whose guard or operation is running, or ran last. */
    final LinkedMicrostep<S, E, C> latestMicrostep() {
        return microstep == LinkedMicrostep.UNNUMBERED
                ? requireNonNull(requireNonNull(cursor).running)
                : linked.microstep(microstep);
    }

    final void setRunning(LinkedMicrostep<S, E, C> next) {
        microstep = next.number;
        if (cursor != null) {
            cursor.running = next;
        }
    }

    /** Returns the answer of a microstep's guard. Every microstep that has a guard has a number. */
    final boolean ask(LinkedMicrostep<S, E, C> candidate, Guard<S, E, C> guard) {
        phase = IN_GUARD;
        microstep = candidate.number;
        try {
            CallSwitch<S, E, C> calls = linked.calls;
            return calls == null ? guard.test(this) : calls.test(candidate.guardNumber, this);
        } catch (Exception cause) {
            throw StepFailures.ofGuard(this, latestMicrostep(), cause);
        }
    }

    /** Prepares for the guards of a configuration on bit sets, which ask Java afresh. */
    final void beginSelection(BitSetRow<S, E, C> from) {
        requireNonNull(cursor).selecting = from;
        forgetAnswers();
    }

    @Override
    public final Configuration selectingIn() {
        return requireNonNull(requireNonNull(cursor).selecting).configuration();
    }

    @Override
    protected final boolean isActive(int state) {
        return requireNonNull(requireNonNull(cursor).selecting).isActive(state);
    }

    @Override
    public final void raise(E event) {
        raise(event, null);
    }

    @Override
    public final void raise(E event, @Nullable Object eventPayload) {
        if (phase != IN_ACTION) {
            throw new IllegalStateException("only an action can raise an event, and only while it runs");
        }
        macrostep().raiseFromJava(linked.raisedEvent(event, eventPayload));
    }

    @Override
    public final @Nullable E event() {
        return running().outcome.event();
    }

    @Override
    public final S from() {
        return linked.stateOf(CallSites.End.SOURCE, running(), runningOperation());
    }

    @Override
    public final S to() {
        return linked.stateOf(CallSites.End.TARGET, running(), runningOperation());
    }

    private int runningOperation() {
        return phase == IN_GUARD ? CallSites.GUARD : operation;
    }

    /**
     * Returns a supplier of the running transition's source or target. The state is computed only on request, because
     * computing it can fail.
     */
    final Supplier<S> stateOf(CallSites.End end) {
        LinkedMicrostep<S, E, C> current = running();
        int index = runningOperation();
        return () -> linked.stateOf(end, current, index);
    }

    @Override
    public final @Nullable Object payload() {
        return payload;
    }

    @Override
    public final <P> P payload(Class<P> type) {
        try {
            return Call.super.payload(type);
        } catch (IllegalArgumentException failure) {
            PayloadReader reader = latestMicrostep().payloadReader;
            return recordOfFieldsAsRead(type, reader, payload)
                    .orElseThrow(() -> StepFailures.ofConversion(reader, payload, failure));
        }
    }

    /**
     * Converts a map whose values did not fit a record as they were given. A declared field takes more forms than a
     * record's component does, such as {@code 1h30m} for a duration, so this method uses the values that the fields
     * have read. Returns empty if the payload is not a map, or does not fit in this form either.
     */
    static <P> Optional<P> recordOfFieldsAsRead(
            Class<P> type, @Nullable PayloadReader reader, @Nullable Object payload) {
        if (reader == null
                || !type.isRecord()
                || !(payload instanceof Map<?, ?> given)
                || Payloads.undeclaredRecordFields(reader.fields(), given)
                        .findAny()
                        .isPresent()) {
            return Optional.empty();
        }
        Map<String, Object> values = new LinkedHashMap<>();
        given.forEach((name, value) -> {
            if (name instanceof String text) {
                values.put(text, value);
            }
        });
        try {
            Payloads.fields(reader.fields(), given).forEach(values::replace);
            // The builder of records is not visible in this package, and a message offers the same conversion.
            return Optional.of(type.cast(new Emission("", values, Map.of()).payload(type.asSubclass(Record.class))));
        } catch (IllegalArgumentException misfit) {
            return Optional.empty();
        }
    }
}
