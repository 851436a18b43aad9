package dev.detent.internal.step;

import static java.util.Objects.requireNonNull;

import dev.detent.Action;
import dev.detent.AsyncAction;
import dev.detent.Call;
import dev.detent.Guard;
import dev.detent.Outcome;
import dev.detent.StepFailedException;
import dev.detent.internal.table.CallSites;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a step from its first move to its commit.
 *
 * <p>A step is staged: it walks from move to move, keeping new data, timers, raised events and messages aside, and
 * commits last. So a failure at any point needs no undoing. The stepper is also the {@link Call} that guards and
 * actions get, and it holds rows and moves as numbers, which the garbage collector need not track: a step of one
 * transition that sets nothing allocates nothing.
 *
 * <p>A step that meets an unfinished future gives null, with its position kept; {@link #stepResume} goes on from there.
 * Not thread-safe.
 */
public abstract class Stepper<S, E, C> extends InstanceState<S, E, C> implements Call<S, E, C> {
    /** The most transitions that one event may lead to. */
    public static final int LONGEST_STEP = 1_000;

    private static final byte IDLE = 0;
    private static final byte IN_GUARD = 1;
    private static final byte IN_ACTION = 2;
    private static final byte SUSPENDED = 3;
    private static final byte IN_LISTENER = 4;

    @Nullable
    Object payload;

    private byte phase = IDLE;
    private int move;

    /** The index of the running operation among those of its move. */
    private int operation;

    private @Nullable Frame<S, E, C> frame;

    Stepper(Program<S, E, C> program, @Nullable C context, Position position) {
        super(program, context, position);
    }

    /** Goes on with a suspended step, once its {@link #suspension()} has ended. */
    protected final Outcome.@Nullable Applied<S, E> stepResume() {
        phase = IN_ACTION;
        try {
            collectAwaited();
            return proceed(program.move(move), operation + 1);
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

    /** Walks a decision tree, and gives the move that its guards select. */
    final @Nullable Move<S, E, C> select(@Nullable Move<S, E, C> first) {
        Move<S, E, C> selected = null;
        for (Move<S, E, C> candidate = first; candidate != null; ) {
            Guard<S, E, C> guard = candidate.guard;
            if (guard == null) {
                return candidate;
            }
            phase = IN_GUARD;
            move = candidate.number;
            try {
                if (guard.test(this)) {
                    selected = candidate;
                    candidate = candidate.wider;
                } else {
                    candidate = candidate.next;
                }
            } catch (Exception cause) {
                throw Failures.ofGuard(program, program.move(move), cause);
            }
        }
        return selected;
    }

    /** Selects a move for a trigger that does not come straight from a caller, so that its fields are known to fit. */
    final @Nullable Move<S, E, C> offer(Node<S, E, C> node, int trigger, @Nullable Map<String, Object> fields) {
        Move<S, E, C> first = node.on(trigger);
        if (first != null && first.payloadReader != null) {
            loadPayload(first.payloadReader, fields);
        }
        payload = fields;
        return select(first);
    }

    /** Runs a move's operations from the given one, then all that follows, and commits. Null if it has to wait. */
    final @Nullable AppliedStep<S, E> proceed(Move<S, E, C> current, int fromOperation) {
        if (!perform(current, fromOperation)) {
            return null;
        }
        return frame == null && !current.mayGoOn && !hasAgenda()
                ? commit(current.target, current.outcome)
                : runToCompletion(current);
    }

    private @Nullable AppliedStep<S, E> runToCompletion(Move<S, E, C> performed) {
        Move<S, E, C> next = following(performed.target);
        if (next == null && frame == null) {
            return commit(performed.target, performed.outcome);
        }
        Frame<S, E, C> step = frame();
        step.taken.add(performed);
        for (; next != null; next = following(next.target)) {
            if (step.taken.size() - step.settled >= LONGEST_STEP) {
                throw Failures.ofLoop(program, step.taken);
            }
            if (step.hasJavaRaised) {
                ruleCheck(step).take(next.edge);
            }
            if (!perform(next, 0)) {
                return null;
            }
            step.taken.add(next);
        }
        AppliedStep<S, E> outcome = step.outcome();
        if (step.hasJavaRaised) {
            ruleCheck(step).rest(new Position(outcome.target.number(), nextRevision(), stagedData(), step.agenda));
        }
        keep(step.agenda);
        return commit(outcome.target.number(), outcome);
    }

    /** Returns the check of the proven rules, which begins with the moves that were taken before Java raised. */
    private RuleEnforcer.StepCheck ruleCheck(Frame<S, E, C> step) {
        if (step.ruleCheck == null) {
            RuleEnforcer.StepCheck check = program.rules.begin(committedPosition());
            step.taken.forEach(taken -> check.take(taken.edge));
            step.ruleCheck = check;
        }
        return step.ruleCheck;
    }

    /** Returns false if an operation has suspended the step. */
    private boolean perform(Move<S, E, C> selected, int fromOperation) {
        phase = IN_ACTION;
        move = selected.number;
        // Most moves have one operation, and a loop over it would double the cost of their step.
        if (selected.lone != null && fromOperation == 0) {
            return operate(selected, 0, selected.lone);
        }
        for (int i = fromOperation; i < selected.operations.length; i++) {
            if (i == selected.lookaheadAt
                    && (frame == null || frame.taken.stream().noneMatch(Move::hasAction))) {
                program.lookahead.check(this, selected, i);
            }
            if (!operate(selected, i, selected.operations[i])) {
                return false;
            }
        }
        return true;
    }

    /** Runs the operation at this index of the move. */
    private boolean operate(Move<S, E, C> selected, int index, Action<S, E, C> action) {
        operation = index;
        try {
            action.run(this);
        } catch (Exception cause) {
            Failures.keepInterrupt(cause);
            throw Failures.ofAction(program, selected, index, cause);
        }
        if (frame != null && frame.awaited != null) {
            if (!frame.awaited.hasEnded()) {
                phase = SUSPENDED;
                return false;
            }
            collectAwaited();
        }
        return true;
    }

    /** The operation of an async action: starts it, and leaves {@link #operate} to see whether it must wait. */
    final void await(AsyncAction<S, E, C> action) throws Exception {
        frame().awaited = Suspension.start(action, this);
    }

    /** The operation that arms a state's timers and queues its task. */
    final void startDuties(int state) {
        Frame<S, E, C> step = frame();
        step.agenda = step.agenda.starting(
                state,
                program.table.schedule(),
                step.time(program.clock()),
                () -> Job.key(program.table, idOrNull(), state, nextRevision()));
    }

    private void collectAwaited() {
        Suspension<S, E, C> ended = requireNonNull(frame().awaited);
        frame().awaited = null;
        Throwable failure = ended.failure();
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure != null) {
            throw Failures.ofAction(program, program.move(move), operation, failure);
        }
        ended.raised().forEach(frame()::raiseFromJava);
    }

    /**
     * The next move from a row. As in SCXML, {@code always} comes first, then the oldest raised event; held ones last.
     */
    final @Nullable Move<S, E, C> following(int row) {
        Node<S, E, C> node = program.node(row);
        payload = null;
        Move<S, E, C> next = select(node.always);
        while (next == null && frame != null && !frame.raised.isEmpty()) {
            int trigger = frame.raised.remove();
            next = offer(node, trigger, null);
            if (next == null && node.defers(trigger)) {
                holdRaised(trigger);
            }
        }
        boolean holdsEvents = !(frame == null ? agenda() : frame.agenda).held().isEmpty();
        return next == null && holdsEvents ? release(node) : next;
    }

    private void holdRaised(int event) {
        if (frame().agenda.held().size() >= Agenda.MOST_HELD) {
            throw new StepFailedException(program.table.name() + ": " + Failures.TOO_MANY_HELD, null);
        }
        frame().agenda = frame().agenda.with(new Agenda.Held(event, null));
    }

    /**
     * Takes the oldest held event that a move is selected for, and drops those before it that are no longer deferred.
     */
    @SuppressWarnings("ReferenceEquality") // An equal event may have been raised by this step.
    private @Nullable Move<S, E, C> release(Node<S, E, C> node) {
        Frame<S, E, C> step = frame();
        for (Agenda.Held held : step.agenda.held()) {
            Move<S, E, C> next = offer(node, held.event(), held.payload());
            if (next != null) {
                step.agenda = step.agenda.without(held);
                boolean cameBeforeThisStep = agenda().held().stream().anyMatch(old -> old == held);
                step.settled = cameBeforeThisStep ? step.taken.size() : step.settled;
                return next;
            }
            if (!node.defers(held.event())) {
                step.agenda = step.agenda.without(held);
                step.dropped.add(program.events.value(held.event()));
            }
        }
        return null;
    }

    final Frame<S, E, C> frame() {
        if (frame == null) {
            frame = new Frame<>(agenda());
        }
        return frame;
    }

    final void leave() {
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

    private Move<S, E, C> running() {
        if (phase == IDLE || phase == IN_LISTENER) {
            throw new IllegalStateException("a call is valid only while its guard or action runs");
        }
        return program.move(move);
    }

    @Override
    public final void raise(E event) {
        if (phase != IN_ACTION) {
            throw new IllegalStateException("only an action can raise an event, and only while it runs");
        }
        frame().raiseFromJava(program.raisable(event));
    }

    @Override
    public final @Nullable E event() {
        return running().outcome.event();
    }

    @Override
    public final S from() {
        return program.stateOf(CallSites.End.SOURCE, running(), runningOperation());
    }

    @Override
    public final S to() {
        return program.stateOf(CallSites.End.TARGET, running(), runningOperation());
    }

    private int runningOperation() {
        return phase == IN_GUARD ? CallSites.GUARD : operation;
    }

    /** Returns the running call's source or target, to be worked out only if it is asked for, since that can fail. */
    final Supplier<S> stateOf(CallSites.End end) {
        Move<S, E, C> current = running();
        int index = runningOperation();
        return () -> program.stateOf(end, current, index);
    }

    @Override
    public final @Nullable Object payload() {
        return payload;
    }
}
