package dev.detent.internal.step;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;

import dev.detent.Outcome;
import dev.detent.Task;
import dev.detent.internal.binding.AsyncTaskAdapter;
import dev.detent.internal.binding.Bindings;
import dev.detent.internal.binding.ValueNumbering;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.Field;
import dev.detent.internal.table.CallSites;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Macrostep;
import dev.detent.internal.table.StateSchedule;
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
public final class LinkedWorkflow<S, E, C> {
    /** Stands for the trigger of the start. */
    static final String START = "(start)";

    /** Up to this many cells, or sixteen for each move, a table has one for every row and event. */
    private static final int ALWAYS_DENSE = 1 << 16;

    public final Table table;
    final ValueNumbering<S> states;
    public final ValueNumbering<E> events;
    final LinkedMicrostep<S, E, C> start;
    final Lookahead<S, E, C> lookahead;
    final RuleEnforcer rules;

    private final CallSites callSites;
    private final Class<C> contextType;
    private final Map<String, Task<C>> tasks;
    private final Clock clock;
    private final LinkedRow<S, E, C>[] rows;
    private final LinkedMicrostep<S, E, C>[] microsteps;

    /**
     * The first move of each row and event, or null if the table is too sparse for that. One step's target leads to the
     * next step's move in a single load; going through the node takes three, and half as long again for the step.
     */
    private final LinkedMicrostep<S, E, C> @Nullable [] cells;

    /** A row's first cell stays empty, for {@link ValueNumbering#UNKNOWN}. */
    private final int cellsInRow;

    public LinkedWorkflow(Table table, Bindings<S, E, C> bindings, RuleEnforcer rules) {
        this.table = table;
        this.rules = rules;
        callSites = new CallSites(table);
        lookahead = new Lookahead<>(this);
        contextType = bindings.context();
        tasks = Map.copyOf(bindings.tasks());
        clock = bindings.clock();
        states = new ValueNumbering<>(bindings.states(), table.states(), table.stateNumbers());
        events = new ValueNumbering<>(bindings.events(), table.events(), Map.of());
        Linker<S, E, C> linker = new Linker<>(table, bindings, states, events);
        start = linker.linkStart();
        rows = IntStream.range(0, table.rows().size()).mapToObj(linker::linkRow).toArray(LinkedWorkflow::newNodes);
        microsteps = linker.moves().toArray(LinkedMicrostep::newArray);
        cellsInRow = table.events().size() + 1;
        cells = (long) rows.length * cellsInRow <= Math.max(ALWAYS_DENSE, 16L * microsteps.length) ? cells() : null;
    }

    private LinkedMicrostep<S, E, C>[] cells() {
        LinkedMicrostep<S, E, C>[] all = LinkedMicrostep.newArray(rows.length * cellsInRow);
        Arrays.setAll(all, cell -> cell % cellsInRow == 0 ? null : rows[cell / cellsInRow].on(cell % cellsInRow - 1));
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
        Stream<String> actions = Stream.of(microsteps)
                .flatMap(move -> IntStream.range(0, move.operations.length)
                        .filter(i -> move.operations[i] instanceof AsyncActionAdapter)
                        .mapToObj(i -> "the action " + quote(move.operation(i).name())));
        Stream<String> staged = table.schedule().stateSchedules().values().stream()
                .map(StateSchedule::task)
                .filter(Objects::nonNull)
                .filter(plan -> task(plan.name()) instanceof AsyncTaskAdapter)
                .map(plan -> "the task " + quote(plan.name()));
        return Stream.concat(actions, staged).findFirst();
    }

    /** Throws {@link IllegalArgumentException} if the workflow has no such state. */
    public void checkState(S state) {
        if (states.numberOf(state) == ValueNumbering.UNKNOWN) {
            throw new IllegalArgumentException(quote(table.name()) + " has no state " + quote(states.nameOf(state)));
        }
    }

    /** Tells of a row whether the state, or one that it was merged into, is active in it. */
    IntPredicate rowsWith(S state) {
        checkState(state);
        int number = states.numberOf(state);
        int alone = table.rowNumbers().getOrDefault(Configuration.of(number), -1);
        int survivor = table.representativeOf(number);
        return row -> row == alone
                || table.hierarchy()
                        .isActive(survivor, table.row(row).configuration().states());
    }

    public Macrostep macrostepOf(Outcome.Applied<S, E> step) {
        int[] taken = ((AppliedStep<S, E>) step).moves();
        return new Macrostep(
                taken[0] == start.number ? Macrostep.BEFORE_START : microsteps[taken[0]].outcome.source.number(),
                IntStream.of(taken).mapToObj(move -> microsteps[move].edge).toList());
    }

    /** Returns the declared names of the leaves that were active after each of a step's transitions, each name once. */
    public List<String> leavesVisitedBy(Outcome.Applied<S, E> step) {
        return macrostepOf(step).edges().stream()
                .flatMap(edge -> table.names(table.row(edge.target()).configuration()).stream())
                .distinct()
                .toList();
    }

    /** Whether the step entered such a row, even if it went on from there. */
    boolean enters(Outcome.Applied<S, E> step, IntPredicate rows) {
        return IntStream.of(((AppliedStep<S, E>) step).moves())
                .map(move -> microsteps[move].target)
                .anyMatch(rows);
    }

    /** The number of an event that an action raises. */
    int raisable(E event) {
        int number = events.numberOf(event);
        if (number == ValueNumbering.UNKNOWN) {
            throw new IllegalArgumentException("the workflow has no event " + quote(events.nameOf(event)));
        }
        if (!Field.areOptional(table.fields().payloadOf(table.events().get(number)))) {
            throw new IllegalArgumentException(
                    quote(events.nameOf(event)) + " needs a payload, and a raised event has none");
        }
        return number;
    }

    /** The declared event that an unknown one stands for, by SCXML's matching of prefixes; null if there is none. */
    @Nullable
    E eventByPrefix(E sent) {
        int number = table.matchesPrefixes()
                ? table.eventByPrefix(events.nameOf(sent), events::numberOfName)
                : ValueNumbering.UNKNOWN;
        return number == ValueNumbering.UNKNOWN ? null : events.value(number);
    }

    /** Returns the declared source or target of the transition that a move's operation, or its guard, runs for. */
    S stateOf(CallSites.End end, LinkedMicrostep<S, E, C> move, int operation) {
        int row = move == start ? Macrostep.BEFORE_START : move.outcome.source.number();
        List<Integer> candidates = callSites.states(end, row, move.edge, move.inLabel(operation));
        if (candidates.size() > 1) {
            throw new IllegalStateException(
                    (end == CallSites.End.SOURCE ? "from()" : "to()") + " has no one answer, because "
                            + MessageText.list(Lists.map(candidates, table.states()::get))
                            + " were merged; do not minimize this workflow, or give those states different tags");
        }
        return states.value(candidates.get(0));
    }

    Task<C> task(String name) {
        return requireNonNull(tasks.get(name));
    }

    int microstepCount() {
        return microsteps.length;
    }

    LinkedRow<S, E, C> row(int row) {
        return rows[row];
    }

    /** The first move to try for an event, which may be {@link ValueNumbering#UNKNOWN}. */
    @Nullable
    LinkedMicrostep<S, E, C> firstMicrostep(int row, int event) {
        return cells == null ? rows[row].on(event) : cells[row * cellsInRow + event + 1];
    }

    LinkedMicrostep<S, E, C> microstep(int number) {
        return microsteps[number];
    }

    @SuppressWarnings("unchecked") // Java has no generic arrays; this one never leaves the class.
    private static <S, E, C> LinkedRow<S, E, C>[] newNodes(int length) {
        return (LinkedRow<S, E, C>[]) new LinkedRow<?, ?, ?>[length];
    }
}
