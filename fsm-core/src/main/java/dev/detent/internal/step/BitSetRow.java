package dev.detent.internal.step;

import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.StateHierarchy;
import dev.detent.internal.table.Table;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A configuration of a chart that has no table: a bit for each active leaf, and the values of the history states. The
 * states within a state are a range of bits. An object is immutable. What callers rarely ask for is worked out on first
 * use, and threads that race for it get equal results.
 */
final class BitSetRow<S, E, C> extends LinkedRow<S, E, C> {
    private final BitSetDispatch<S, E, C> dispatch;
    private final BitSet leaves;
    private final List<Configuration.HistoryValue> history;
    private @Nullable Configuration configuration;
    private @Nullable Row properties;
    private @Nullable List<E> allowed;

    private BitSetRow(BitSetDispatch<S, E, C> dispatch, BitSet leaves, List<Configuration.HistoryValue> history) {
        super(Table.NO_ROW);
        this.dispatch = dispatch;
        this.leaves = leaves;
        this.history = history;
    }

    static <S, E, C> BitSetRow<S, E, C> of(BitSetDispatch<S, E, C> dispatch, Configuration configuration) {
        BitSet leaves = new BitSet();
        configuration.states().forEach(leaves::set);
        BitSetRow<S, E, C> row = new BitSetRow<>(dispatch, leaves, configuration.history());
        row.configuration = configuration;
        return row;
    }

    /** Returns the configuration in which one leaf has taken the place of another. */
    BitSetRow<S, E, C> replacing(int left, int entered) {
        if (left == entered) {
            return this;
        }
        BitSet next = (BitSet) leaves.clone();
        next.clear(left);
        next.set(entered);
        return new BitSetRow<>(dispatch, next, history);
    }

    /** Returns the first active leaf whose number is not below the given one, or -1 if there is none. */
    int nextLeaf(int from) {
        return leaves.nextSetBit(from);
    }

    boolean isActive(int state) {
        int leaf = nextLeaf(state);
        return leaf >= 0 && leaf < dispatch.table.hierarchy().end(state);
    }

    @Override
    Configuration configuration() {
        Configuration known = configuration;
        if (known == null) {
            known = dispatch.chart.withLiveHistory(
                    new Configuration(List.copyOf(leaves.stream().boxed().toList()), history));
            configuration = known;
        }
        return known;
    }

    @Override
    Row properties() {
        Row known = properties;
        if (known == null) {
            known = dispatch.chart.rowOf(configuration());
            properties = known;
        }
        return known;
    }

    @Override
    boolean isDone() {
        int first = nextLeaf(0);
        StateHierarchy hierarchy = dispatch.table.hierarchy();
        return hierarchy.isFinal(first) && hierarchy.parent(first) == StateHierarchy.ROOT;
    }

    @Override
    boolean defers(int event) {
        return dispatch.isDeferrable(event) && properties().defers().contains(event);
    }

    @Override
    @Nullable
    LinkedMicrostep<S, E, C> on(int trigger) {
        return dispatch.first(this, trigger);
    }

    @Override
    List<LinkedMicrostep<S, E, C>> alternatives(LinkedMicrostep<S, E, C> first) {
        return dispatch.candidates(this, first.edge.trigger());
    }

    @Override
    @Nullable
    LinkedMicrostep<S, E, C> select(StepContext<S, E, C> context, LinkedMicrostep<S, E, C> first) {
        context.beginSelection(this);
        return select(first, candidate -> candidate.guard == null || context.ask(candidate, candidate.guard));
    }

    @Override
    @Nullable
    LinkedMicrostep<S, E, C> select(LinkedMicrostep<S, E, C> first, Predicate<LinkedMicrostep<S, E, C>> isGuardTrue) {
        return dispatch.select(this, first.edge.trigger(), isGuardTrue);
    }

    @Override
    IntStream dueCompletions() {
        Schedule schedule = dispatch.table.schedule();
        int[] complete = dispatch.triggers(this)
                .filter(trigger -> schedule.is(InternalTrigger.Kind.COMPLETION, trigger))
                .toArray();
        boolean goesOn = IntStream.concat(IntStream.of(complete), IntStream.of(Edge.ALWAYS))
                .anyMatch(this::isCertainToGoOn);
        return goesOn ? IntStream.of(complete) : IntStream.empty();
    }

    /** Returns whether the trigger keeps an instance from resting here, as in {@link Table#isAtRest}. */
    private boolean isCertainToGoOn(int trigger) {
        List<LinkedMicrostep<S, E, C>> candidates = dispatch.candidates(this, trigger);
        return candidates.stream().anyMatch(candidate -> candidate.guard == null)
                && (trigger == Edge.ALWAYS
                        || candidates.stream()
                                .allMatch(candidate ->
                                        candidate.edge.transitions().first().hasTarget()));
    }

    private int standingState() {
        return dispatch.table.hierarchy().commonAncestor(nextLeaf(0), leaves.length() - 1);
    }

    @Override
    public String name() {
        return dispatch.table.describe(configuration());
    }

    @Override
    public String tag() {
        return dispatch.table.states().get(standingState());
    }

    @Override
    public S state() {
        return dispatch.states.value(standingState());
    }

    @Override
    public List<S> states() {
        return Lists.map(configuration().states(), dispatch.states::value);
    }

    @Override
    public List<E> allowed() {
        List<E> known = allowed;
        if (known == null) {
            known = List.copyOf(dispatch.triggers(this)
                    .filter(dispatch.table::isEvent)
                    .mapToObj(dispatch.events::value)
                    .toList());
            allowed = known;
        }
        return known;
    }
}
