package dev.detent.internal.step;

import static java.util.Objects.requireNonNull;

import dev.detent.Action;
import dev.detent.AsyncAction;
import dev.detent.Call;
import dev.detent.Guard;
import dev.detent.Option;
import dev.detent.Outcome;
import dev.detent.internal.expr.BadValueException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The step. Runtimes extend this, and only schedule and report.
 *
 * <p>A step is staged: it walks from move to move, keeping new data, raised events and messages aside, and commits
 * last. So a failure at any point needs no undoing. The interpreter is also the {@link Call} that guards and actions
 * get, and it holds rows and moves as numbers, which the garbage collector need not track: a step of one transition
 * that sets nothing allocates nothing.
 *
 * <p>A step that meets an unfinished future returns null, with its position kept in the frame; {@link #stepResume}
 * goes on from there. Not thread-safe.
 */
public abstract class Interpreter<S, E, C> extends InstanceState<S, E, C> implements Call<S, E, C> {
    /** The most transitions in one step. */
    public static final int LONGEST_STEP = 1_000;

    private static final byte IDLE = 0;
    private static final byte IN_GUARD = 1;
    private static final byte IN_ACTION = 2;
    private static final byte SUSPENDED = 3;
    private static final byte IN_LISTENER = 4;

    private byte phase = IDLE;
    private int move;
    private @Nullable Object payload;
    private @Nullable Frame<S, E, C> frame;

    protected Interpreter(Program<S, E, C> program, @Nullable C context, Position position) {
        super(program, context, position);
    }

    /** Enters the initial state, in an interpreter that was made at {@link Positions#start}. */
    protected final Outcome.@Nullable Applied<S, E> stepStart() {
        try {
            return proceed(program.start, 0);
        } finally {
            leave();
        }
    }

    protected final @Nullable Outcome<S, E> stepEvent(E event, @Nullable Object eventPayload) {
        Node<S, E, C> node = program.node(row());
        int number = program.events.numberOf(event);
        Move<S, E, C> first = node.on(number);
        if (first == null) {
            return new RefusedStep<>(node.view, event, whyNot(number), null, null);
        }
        if (first.payloadReader != null) {
            try {
                loadPayload(first.payloadReader, eventPayload);
            } catch (BadValueException bad) {
                return new RefusedStep<>(node.view, event, Outcome.Why.BAD_PAYLOAD, null, bad.getMessage());
            } catch (RuntimeException cause) {
                throw Failures.ofPayload(program, first, cause);
            }
        }
        if (eventPayload != null) {
            payload = eventPayload;
        }
        try {
            Move<S, E, C> selected = select(first);
            return selected == null ? requireNonNull(first.refusal) : proceed(selected, 0);
        } finally {
            leave();
        }
    }

    /** Takes an {@code always} transition if one is enabled, and all that follows; else gives null. */
    protected final Outcome.@Nullable Applied<S, E> stepAlways() {
        try {
            Move<S, E, C> selected = select(program.node(row()).always);
            return selected == null ? null : proceed(selected, 0);
        } finally {
            leave();
        }
    }

    /** Goes on with a suspended step, once its {@link #suspension()} has ended. */
    protected final Outcome.@Nullable Applied<S, E> stepResume() {
        phase = IN_ACTION;
        try {
            collectAwaited();
            return proceed(program.move(move), frame().awaitedAt + 1);
        } finally {
            leave();
        }
    }

    /** What the step is waiting for; null if it is not suspended. */
    protected final @Nullable Suspension<S, E, C> suspension() {
        return phase == SUSPENDED ? frame().awaited : null;
    }

    /** Whether a guard, an action or a listener of this instance is running. */
    protected final boolean isStepping() {
        return phase != IDLE;
    }

    /** Listeners must all hear of one step before the next begins. */
    final void setInListener(boolean inListener) {
        phase = inListener ? IN_LISTENER : IDLE;
    }

    /** Asks the guards of each event that the state takes. */
    protected final List<Option<E>> probeOptions() {
        return OptionProbe.options(this);
    }

    private Outcome.Why whyNot(int event) {
        if (event == Numbering.UNKNOWN) {
            return Outcome.Why.UNKNOWN_EVENT;
        }
        return isDone() ? Outcome.Why.FINISHED : Outcome.Why.NOT_ALLOWED;
    }

    /** The first move of the chain whose guard holds. */
    private @Nullable Move<S, E, C> select(@Nullable Move<S, E, C> first) {
        for (Move<S, E, C> candidate = first; candidate != null; candidate = candidate.next) {
            Guard<S, E, C> guard = candidate.guard;
            if (guard == null) {
                return candidate;
            }
            phase = IN_GUARD;
            move = candidate.number;
            try {
                if (guard.test(this)) {
                    return candidate;
                }
            } catch (Exception cause) {
                throw Failures.ofGuard(program, candidate, cause);
            }
        }
        return null;
    }

    /** Runs a move's operations from the given one, then all that follows, and commits. Null if it has to wait. */
    private @Nullable AppliedStep<S, E> proceed(Move<S, E, C> current, int fromOperation) {
        if (!perform(current, fromOperation)) {
            return null;
        }
        return frame == null && !current.mayGoOn ? commit(current.outcome) : runToCompletion(current);
    }

    private @Nullable AppliedStep<S, E> runToCompletion(Move<S, E, C> performed) {
        payload = null;
        Move<S, E, C> next = following(performed);
        if (next == null && (frame == null || frame.taken.isEmpty())) {
            return commit(performed.outcome);
        }
        List<Move<S, E, C>> taken = frame().taken;
        taken.add(performed);
        for (; next != null; next = following(next)) {
            if (taken.size() == LONGEST_STEP) {
                throw Failures.ofLoop(program, taken);
            }
            if (!perform(next, 0)) {
                return null;
            }
            taken.add(next);
        }
        return commit(AppliedStep.of(taken));
    }

    /** Returns false if an operation has suspended the step. */
    private boolean perform(Move<S, E, C> selected, int fromOperation) {
        phase = IN_ACTION;
        move = selected.number;
        Action<S, E, C>[] operations = selected.operations;
        for (int i = fromOperation; i < operations.length; i++) {
            try {
                operations[i].run(this);
            } catch (Exception cause) {
                Failures.keepInterrupt(cause);
                throw Failures.ofAction(program, selected, i, cause);
            }
            if (frame != null && frame.awaited != null) {
                frame.awaitedAt = i;
                if (!frame.awaited.hasEnded()) {
                    phase = SUSPENDED;
                    return false;
                }
                collectAwaited();
            }
        }
        return true;
    }

    /** The operation of an async action: starts it, and leaves {@link #perform} to see whether it must wait. */
    final void await(AsyncAction<S, E, C> action) throws Exception {
        frame().awaited = Suspension.start(action, this, program.move(move).outcome);
    }

    private void collectAwaited() {
        Suspension<S, E, C> ended = requireNonNull(frame().awaited);
        frame().awaited = null;
        Throwable failure = ended.failure();
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure != null) {
            throw Failures.ofAction(program, program.move(move), frame().awaitedAt, failure);
        }
        frame().raised.addAll(ended.raised());
    }

    /** The move after this one: {@code always} first, then the oldest raised event that is taken. As in SCXML. */
    private @Nullable Move<S, E, C> following(Move<S, E, C> last) {
        Node<S, E, C> node = program.node(last.target);
        Move<S, E, C> next = select(node.always);
        while (next == null && frame != null && !frame.raised.isEmpty()) {
            Move<S, E, C> first = node.on(frame.raised.remove());
            if (first != null && first.payloadReader != null) {
                loadPayload(first.payloadReader, null);
            }
            next = select(first);
        }
        return next;
    }

    private Frame<S, E, C> frame() {
        if (frame == null) {
            frame = new Frame<>();
        }
        return frame;
    }

    private void leave() {
        if (phase == SUSPENDED) {
            return;
        }
        phase = IDLE;
        dropStagedData();
        // Even a store of null pays for the collector's barrier.
        if (payload != null || frame != null) {
            payload = null;
            frame = null;
        }
    }

    private AppliedStep<S, E> transition() {
        if (phase == IDLE || phase == IN_LISTENER) {
            throw new IllegalStateException("a call is valid only while its guard or action runs");
        }
        return program.move(move).outcome;
    }

    @Override
    public final void raise(E event) {
        if (phase != IN_ACTION) {
            throw new IllegalStateException("only an action can raise an event, and only while it runs");
        }
        frame().raised.add(program.raisable(event));
    }

    @Override
    public final @Nullable E event() {
        return transition().event();
    }

    @Override
    public final S from() {
        return transition().from();
    }

    @Override
    public final S to() {
        return transition().to();
    }

    @Override
    public final @Nullable Object payload() {
        return payload;
    }
}
