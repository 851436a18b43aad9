package dev.detent.internal.step;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;

import dev.detent.Outcome;
import dev.detent.Task;
import dev.detent.internal.binding.AsyncTaskAdapter;
import dev.detent.internal.binding.Bindings;
import dev.detent.internal.binding.CallSwitch;
import dev.detent.internal.binding.ValueNumbering;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.Environment;
import dev.detent.internal.expr.Evaluator;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Getter;
import dev.detent.internal.expr.JavaQueries;
import dev.detent.internal.expr.SensitiveValues;
import dev.detent.internal.pending.Deadlines;
import dev.detent.internal.pending.EntryTimes;
import dev.detent.internal.pending.Payloads;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.table.CallSites;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Macrostep;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TaskKey;
import dev.detent.internal.table.TaskPlan;
import java.time.Clock;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table linked to the Java behind its names. It is immutable, and shared by all instances of a workflow. */
public final class LinkedWorkflow<S, E, C> {
    /** The trigger name that is reported for the start. */
    static final String START = "(start)";

    /**
     * A table gets the {@link #cells} array if the array needs at most this many cells, or at most sixteen cells for
     * each microstep.
     */
    private static final int MAX_ALWAYS_DENSE_CELLS = 1 << 16;

    public final Table table;
    public final ValueNumbering<S> states;
    public final ValueNumbering<E> events;
    final LinkedMicrostep<S, E, C> start;
    final Lookahead<S, E, C> lookahead;

    /** Null if guards and operations are called directly. */
    final @Nullable CallSwitch<S, E, C> calls;

    public final RuleEnforcer rules;
    final RuleEnforcer.@Nullable DataCheck invariants;
    public final Deadlines deadlines;

    private final CallSites callSites;

    /** Made on first use. Threads that race for it make equal objects. */
    private @Nullable EntryTimes entryTimes;

    private final Class<C> contextType;
    private final Map<String, Task<C>> tasks;
    private final Set<String> asyncActions = new HashSet<>();
    private final Map<Integer, Function<Environment, String>> taskKeys = new HashMap<>();
    private final SensitiveValueCollector sensitiveValues;
    private final Clock clock;
    private final TableRow<S, E, C>[] rows;

    /** Null unless the workflow runs on bit sets, in which case there are no {@link #rows}. */
    private final @Nullable BitSetDispatch<S, E, C> bitSets;

    /** Whether any step can run a Java action. */
    final boolean hasActions;

    private final LinkedMicrostep<S, E, C>[] microsteps;

    /**
     * The first microstep for each row and event, or null if the table is too sparse for such an array. With the array,
     * one step's target leads to the next step's microstep in a single memory load. Going through the {@link LinkedRow}
     * takes three loads, and makes the step about 50% slower.
     */
    private final LinkedMicrostep<S, E, C> @Nullable [] cells;

    /** The number of cells for each row. A row's first cell stays empty, for {@link ValueNumbering#UNKNOWN}. */
    private final int cellsInRow;

    /** Links a table for a few steps, such as those of a simulation. */
    public LinkedWorkflow(Table table, Bindings<S, E, C> bindings, RuleEnforcer rules) {
        this(table, bindings, rules, false);
    }

    /**
     * Links a table.
     *
     * @param isForHeavyUse whether to spend the time on a {@link CallSwitch}
     */
    public LinkedWorkflow(Table table, Bindings<S, E, C> bindings, RuleEnforcer rules, boolean isForHeavyUse) {
        this.table = table;
        this.rules = rules;
        invariants = rules.dataCheck();
        callSites = new CallSites(table);
        deadlines = new Deadlines(table, bindings.holidays());
        lookahead = new Lookahead<>(this);
        contextType = bindings.context();
        tasks = Map.copyOf(bindings.tasks());
        bindings.actions().forEach((name, action) -> {
            if (action instanceof AsyncActionAdapter) {
                asyncActions.add(name);
            }
        });
        clock = bindings.clock();
        linkTaskKeys(bindings.accessors());
        sensitiveValues = new SensitiveValueCollector(table, bindings.accessors());
        states = new ValueNumbering<>(bindings.states(), table.states(), table.stateNumbers());
        events = new ValueNumbering<>(bindings.events(), table.events(), Map.of());
        hasActions = table.has(Operation.Kind.DO);
        MicrostepLinker<S, E, C> linker = new MicrostepLinker<>(table, bindings, states, events, invariants);
        bitSets = table.chart() == null ? null : new BitSetDispatch<>(linker);
        rows = bitSets == null ? TableLinker.link(linker).toArray(LinkedWorkflow::newRowArray) : newRowArray(0);
        LinkedRow<S, E, C> initial =
                bitSets == null ? rows[table.start().target()] : bitSets.rowOf(table.initialConfiguration());
        start = linker.numbered(initial, table.start(), initial, LinkedMicrostep.Decision.none());
        microsteps = linker.microsteps.toArray(LinkedMicrostep::newArray);

        calls = isForHeavyUse ? LinkedMicrostep.numberCalls(microsteps()) : null;
        cellsInRow = table.events().size() + 1;
        cells = bitSets == null
                        && (long) rows.length * cellsInRow <= Math.max(MAX_ALWAYS_DENSE_CELLS, 16L * microsteps.length)
                ? cells()
                : null;
    }

    /**
     * Compiles the key of each task. A simulation binds no tasks and has no use for their keys, so there the key's text
     * stands for its value. A trace therefore need not give the context fields that only a key reads.
     */
    private void linkTaskKeys(Map<String, Getter> accessors) {
        table.schedule().stateSchedules().forEach((state, schedule) -> {
            TaskPlan task = schedule.task();
            if (task == null || task.key() == null) {
                return;
            }
            TaskKey key = task.key();
            if (!tasks.containsKey(task.name())) {
                taskKeys.put(state, environment -> key.text());
            } else {
                Evaluator evaluator = new Evaluator(
                        guard -> {
                            throw new IllegalStateException("a key cannot call the guard " + quote(guard));
                        },
                        accessors,
                        JavaQueries.repeatedIn(List.of(key.expression())));
                taskKeys.put(state, evaluator.text(key.expression()));
            }
        });
    }

    private LinkedMicrostep<S, E, C>[] cells() {
        LinkedMicrostep<S, E, C>[] all = LinkedMicrostep.newArray(rows.length * cellsInRow);
        Arrays.setAll(all, cell -> cell % cellsInRow == 0 ? null : rows[cell / cellsInRow].on(cell % cellsInRow - 1));
        return all;
    }

    EntryTimes entryTimes() {
        EntryTimes known = entryTimes;
        if (known == null) {
            known = new EntryTimes(table);
            entryTimes = known;
        }
        return known;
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

    /** Returns the context of a new instance, after checking that it is null only if the workflow has no context. */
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

    /**
     * Returns a description of one action or task that returns a future, for use in an error message. Returns empty if
     * the workflow runs none.
     */
    public Optional<String> anyAsyncBinding() {
        Stream<String> actions = table.operations()
                .filter(operation -> operation.kind() == Operation.Kind.DO && asyncActions.contains(operation.name()))
                .map(operation -> "the action " + quote(operation.name()));

        Stream<String> asyncTasks = table.schedule()
                .javaTasks()
                .filter(plan -> task(plan.name()) instanceof AsyncTaskAdapter)
                .map(plan -> "the task " + quote(plan.name()));
        return Stream.concat(actions, asyncTasks).findFirst();
    }

    /** Throws {@link IllegalArgumentException} if the workflow has no such state. */
    public void checkState(S state) {
        if (states.numberOf(state) == ValueNumbering.UNKNOWN) {
            throw new IllegalArgumentException(quote(table.name()) + " has no state " + quote(states.nameOf(state)));
        }
    }

    /** Returns a predicate that tests whether the state, or its representative, is active in a row. */
    Predicate<LinkedRow<?, ?, ?>> rowsWith(S state) {
        checkState(state);
        int number = states.numberOf(state);
        int alone = table.rowNumbers().getOrDefault(Configuration.of(number), -1);
        int representative = table.representativeOf(number);
        return row -> row.number == alone
                || table.hierarchy()
                        .isActive(representative, row.configuration().states());
    }

    public Macrostep macrostepOf(Outcome.Applied<S, E> step) {
        var taken = ((AppliedStep<S, E>) step).microsteps();
        return new Macrostep(
                taken.get(0) == start ? Macrostep.BEFORE_START : taken.get(0).source.number,
                taken.stream().map(microstep -> microstep.edge).toList());
    }

    /** Returns the declared names of the leaves that were active after each of a step's transitions, each name once. */
    public List<String> leavesVisitedBy(Outcome.Applied<S, E> step) {
        return ((AppliedStep<S, E>) step)
                .microsteps().stream()
                        .flatMap(microstep -> table.names(microstep.target.configuration()).stream())
                        .distinct()
                        .toList();
    }

    /** Returns an event that an action raises, after checking that the event can be raised with the payload. */
    PendingWork.QueuedEvent raisedEvent(E event, @Nullable Object payload) {
        int number = events.numberOf(event);
        if (number == ValueNumbering.UNKNOWN) {
            throw new IllegalArgumentException("the workflow has no event " + quote(events.nameOf(event)));
        }
        List<Field> declared = table.payloadOf(number);
        if (payload == null && !Field.areOptional(declared)) {
            throw new IllegalArgumentException(
                    quote(events.nameOf(event)) + " needs a payload, and was raised with none");
        }
        return new PendingWork.QueuedEvent(
                number, Payloads.requireOnlyFields(declared, Payloads.fields(declared, payload), payload));
    }

    /** Returns the reason of a refusal if a guard declares one, or null if the reason is Detent's own sentence. */
    public static @Nullable String declaredReasonOf(Outcome.Refused<?, ?> refusal) {
        return refusal instanceof RefusedStep<?, ?> step && step.why() == Outcome.Why.GUARD ? step.givenReason() : null;
    }

    /** Returns the number of the event, or of the declared event that it matches, or {@link ValueNumbering#UNKNOWN}. */
    public int numberOf(E event) {
        int number = events.numberOf(event);
        E known = number == ValueNumbering.UNKNOWN ? eventByPrefix(event) : null;
        return known == null ? number : events.numberOf(known);
    }

    /** Returns the declared fields of an event's payload, which are none if the workflow has no such event. */
    public List<Field> payloadFieldsOf(E event) {
        int number = numberOf(event);
        return number == ValueNumbering.UNKNOWN ? List.of() : table.payloadOf(number);
    }

    /** Returns the declared event that an unknown event matches by SCXML's prefix rule, or null if there is none. */
    @Nullable
    E eventByPrefix(E sent) {
        int number = table.matchesPrefixes()
                ? table.eventByPrefix(events.nameOf(sent), events::numberOfName)
                : ValueNumbering.UNKNOWN;
        return number == ValueNumbering.UNKNOWN ? null : events.value(number);
    }

    /** Returns the declared source or target of the transition that a microstep's operation or guard runs for. */
    S stateOf(CallSites.End end, LinkedMicrostep<S, E, C> microstep, int operation) {
        int row = microstep == start ? Macrostep.BEFORE_START : microstep.source.number;
        List<Integer> candidates = callSites.states(end, row, microstep.edge, microstep.indexInLabel(operation));
        if (candidates.size() > 1) {
            throw new IllegalStateException(
                    (end == CallSites.End.SOURCE ? "from()" : "to()") + " has no one answer, because "
                            + MessageText.list(Lists.map(candidates, table.states()::get))
                            + " were merged; do not minimize this workflow, or give those states different tags");
        }
        return states.value(candidates.get(0));
    }

    /**
     * Returns the value of a task's {@code key} as text, computed from the instance's context and from its data with
     * what the running step has set so far. Returns null if the state's task has no {@code key}.
     *
     * @throws RuntimeException if the arithmetic fails, or a context field cannot be read or does not fit
     */
    public @Nullable String taskKey(int state, InstanceState<?, ?, ?> instance) {
        Function<Environment, String> key = taskKeys.get(state);
        return key == null ? null : key.apply(instance);
    }

    /**
     * Returns the sensitive values that an instance has, to redact the text of a failure with. The sensitive fields of
     * the context are read for this.
     */
    public SensitiveValues sensitiveValues(InstanceState<?, ?, ?> instance) {
        return sensitiveValues.of(instance);
    }

    Task<C> task(String name) {
        return requireNonNull(tasks.get(name));
    }

    /** Returns the microsteps that have a number, in that order. */
    List<LinkedMicrostep<S, E, C>> microsteps() {
        return Arrays.asList(microsteps);
    }

    /** Returns the rows of the table, which are none if the workflow runs on bit sets. */
    List<TableRow<S, E, C>> rows() {
        return Arrays.asList(rows);
    }

    TableRow<S, E, C> row(int row) {
        return rows[row];
    }

    BitSetRow<S, E, C> bitSetRow(Configuration configuration) {
        return requireNonNull(bitSets).rowOf(configuration);
    }

    /**
     * Returns the first microstep to try for an event in a table, or null if there is none. The event may be
     * {@link ValueNumbering#UNKNOWN}.
     */
    @Nullable
    LinkedMicrostep<S, E, C> firstMicrostep(int row, int event) {
        return cells == null
                ? (event == ValueNumbering.UNKNOWN ? null : rows[row].on(event))
                : cells[row * cellsInRow + event + 1];
    }

    LinkedMicrostep<S, E, C> microstep(int number) {
        return microsteps[number];
    }

    @SuppressWarnings("unchecked") // Java has no generic arrays; this one never leaves the class.
    private static <S, E, C> TableRow<S, E, C>[] newRowArray(int length) {
        return (TableRow<S, E, C>[]) new TableRow<?, ?, ?>[length];
    }
}
