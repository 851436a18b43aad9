package dev.detent.internal.step;

import static dev.detent.internal.diagnostic.Words.quote;
import static java.util.Objects.requireNonNull;

import dev.detent.Outcome;
import dev.detent.Task;
import dev.detent.internal.diagnostic.Words;
import dev.detent.internal.expr.Field;
import dev.detent.internal.table.CallSites;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Duties;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Stride;
import dev.detent.internal.table.Table;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table linked to the Java behind its names. It is immutable, and shared by all instances of a workflow. */
public final class Program<S, E, C> {
    /** Stands for the trigger of the start. */
    static final String START = "(start)";

    /** Up to this many cells, or sixteen for each move, a table has one for every row and event. */
    private static final int ALWAYS_DENSE = 1 << 16;

    final Table table;
    final Numbering<S> states;
    final Numbering<E> events;
    final Move<S, E, C> start;
    final Lookahead<S, E, C> lookahead;
    final RuleEnforcer rules;

    private final CallSites callSites;
    private final Class<C> contextType;
    private final Map<String, Task<C>> tasks;
    private final Clock clock;
    private final Node<S, E, C>[] nodes;
    private final Move<S, E, C>[] moves;

    /**
     * The first move of each row and event, or null if the table is too sparse for that. One step's target leads to the
     * next step's move in a single load; going through the node takes three, and half as long again for the step.
     */
    private final Move<S, E, C> @Nullable [] cells;

    /** A row's first cell stays empty, for {@link Numbering#UNKNOWN}. */
    private final int cellsInRow;

    public Program(Table table, Bindings<S, E, C> bindings, RuleEnforcer rules) {
        this.table = table;
        this.rules = rules;
        callSites = new CallSites(table);
        lookahead = new Lookahead<>(this);
        contextType = bindings.context();
        tasks = Map.copyOf(bindings.tasks());
        clock = bindings.clock();
        states = new Numbering<>(bindings.states(), table.states(), table.stateNumbers());
        events = new Numbering<>(bindings.events(), table.events(), Map.of());
        Linker<S, E, C> linker = new Linker<>(table, bindings, states, events);
        start = linker.linkStart();
        nodes = IntStream.range(0, table.rows().size())
                .mapToObj(linker::linkRow)
                .toArray(Program::newNodes);
        moves = linker.moves().toArray(Move::newArray);
        cellsInRow = table.events().size() + 1;
        cells = (long) nodes.length * cellsInRow <= Math.max(ALWAYS_DENSE, 16L * moves.length) ? cells() : null;
    }

    private Move<S, E, C>[] cells() {
        Move<S, E, C>[] all = Move.newArray(nodes.length * cellsInRow);
        Arrays.setAll(all, cell -> cell % cellsInRow == 0 ? null : nodes[cell / cellsInRow].on(cell % cellsInRow - 1));
        return all;
    }

    public Table table() {
        return table;
    }

    public List<S> states() {
        return states.values();
    }

    public List<E> events() {
        return events.values();
    }

    /** Gives back the context of a new instance, which may be missing only if the workflow has none. */
    public @Nullable C checkContext(@Nullable C context) {
        if (context == null && contextType != Void.class) {
            throw new IllegalArgumentException(
                    "an instance of " + quote(table.name()) + " needs a context of type " + contextType.getName());
        }
        return context;
    }

    public Clock clock() {
        return clock;
    }

    /** An action or a task that returns a future, for a message, if the workflow runs any. */
    public Optional<String> anyAsyncBinding() {
        Stream<String> actions = Stream.of(moves)
                .flatMap(move -> IntStream.range(0, move.operations.length)
                        .filter(i -> move.operations[i] instanceof Suspending)
                        .mapToObj(i -> "the action " + quote(move.operation(i).name())));
        Stream<String> staged = table.schedule().duties().values().stream()
                .map(Duties::task)
                .filter(Objects::nonNull)
                .filter(plan -> task(plan.name()) instanceof Staged)
                .map(plan -> "the task " + quote(plan.name()));
        return Stream.concat(actions, staged).findFirst();
    }

    /** Throws {@link IllegalArgumentException} if the workflow has no such state. */
    public void checkState(S state) {
        if (states.numberOf(state) == Numbering.UNKNOWN) {
            throw new IllegalArgumentException(quote(table.name()) + " has no state " + quote(states.nameOf(state)));
        }
    }

    /** Tells of a row whether the state, or one that it was merged into, is active in it. */
    IntPredicate rowsWith(S state) {
        checkState(state);
        int number = states.numberOf(state);
        int alone = table.rowNumbers().getOrDefault(Configuration.of(number), -1);
        int survivor = table.survivor(number);
        return row -> row == alone
                || table.tree()
                        .isActive(survivor, table.row(row).configuration().states());
    }

    public Stride strideOf(Outcome.Applied<S, E> step) {
        int[] taken = ((AppliedStep<S, E>) step).moves();
        return new Stride(
                taken[0] == start.number ? Stride.BEFORE_START : moves[taken[0]].outcome.source.number(),
                IntStream.of(taken).mapToObj(move -> moves[move].edge).toList());
    }

    /** Returns the declared names of the leaves that were active after each of a step's transitions, each name once. */
    public List<String> leavesVisitedBy(Outcome.Applied<S, E> step) {
        return strideOf(step).edges().stream()
                .flatMap(edge -> table.names(table.row(edge.target()).configuration()).stream())
                .distinct()
                .toList();
    }

    /** Whether the step entered such a row, even if it went on from there. */
    boolean enters(Outcome.Applied<S, E> step, IntPredicate rows) {
        return IntStream.of(((AppliedStep<S, E>) step).moves())
                .map(move -> moves[move].target)
                .anyMatch(rows);
    }

    /** The number of an event that an action raises. */
    int raisable(E event) {
        int number = events.numberOf(event);
        if (number == Numbering.UNKNOWN) {
            throw new IllegalArgumentException("the workflow has no event " + quote(events.nameOf(event)));
        }
        if (!Field.areOptional(table.variables().payloadOf(table.events().get(number)))) {
            throw new IllegalArgumentException(
                    quote(events.nameOf(event)) + " needs a payload, and a raised event has none");
        }
        return number;
    }

    /** The declared event that an unknown one stands for, by SCXML's matching of prefixes; null if there is none. */
    @Nullable
    E eventLike(E sent) {
        int number = table.matchesPrefixes()
                ? table.eventLike(events.nameOf(sent), events::numberOfName)
                : Numbering.UNKNOWN;
        return number == Numbering.UNKNOWN ? null : events.value(number);
    }

    /** Returns the declared source or target of the transition that a move's operation, or its guard, runs for. */
    S stateOf(CallSites.End end, Move<S, E, C> move, int operation) {
        int row = move == start ? Stride.BEFORE_START : move.outcome.source.number();
        List<Integer> candidates = callSites.states(end, row, move.edge, move.inLabel(operation));
        if (candidates.size() > 1) {
            throw new IllegalStateException(
                    (end == CallSites.End.SOURCE ? "from()" : "to()") + " has no one answer, because "
                            + Words.list(Lists.map(candidates, table.states()::get))
                            + " were merged; do not minimize this workflow, or give those states different tags");
        }
        return states.value(candidates.get(0));
    }

    Task<C> task(String name) {
        return requireNonNull(tasks.get(name));
    }

    int moveCount() {
        return moves.length;
    }

    Node<S, E, C> node(int row) {
        return nodes[row];
    }

    /** The first move to try for an event, which may be {@link Numbering#UNKNOWN}. */
    @Nullable
    Move<S, E, C> firstMove(int row, int event) {
        return cells == null ? nodes[row].on(event) : cells[row * cellsInRow + event + 1];
    }

    Move<S, E, C> move(int number) {
        return moves[number];
    }

    @SuppressWarnings("unchecked") // Java has no generic arrays; this one never leaves the class.
    private static <S, E, C> Node<S, E, C>[] newNodes(int length) {
        return (Node<S, E, C>[]) new Node<?, ?, ?>[length];
    }
}
