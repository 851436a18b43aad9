package dev.detent.internal.step;

import dev.detent.internal.binding.ValueNumbering;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A linked row of the table, with its microsteps by trigger. */
final class TableRow<S, E, C> extends LinkedRow<S, E, C> {
    private final Table table;
    private final Row row;
    private final String name;
    private final String tag;
    private final S state;
    private final List<S> states;
    private final List<E> allowed;

    /** The row's triggers in ascending order. The first microstep of each is at the same index of {@link #firsts}. */
    private final int[] triggers;

    private final LinkedMicrostep<S, E, C>[] firsts;
    private @Nullable LinkedMicrostep<S, E, C> always;

    TableRow(Table table, int number, ValueNumbering<S> stateValues, ValueNumbering<E> events) {
        super(number);
        this.table = table;
        row = table.row(number);
        int standing = table.stateOf(row.configuration());
        name = table.describe(number);
        tag = table.hierarchy().isFlat() ? name : table.states().get(standing);
        state = stateValues.value(standing);
        states = Lists.map(row.configuration().states(), stateValues::value);
        triggers = row.triggers();
        allowed = IntStream.of(triggers)
                .filter(table::isEvent)
                .mapToObj(events::value)
                .toList();
        firsts = LinkedMicrostep.newArray(triggers.length);
    }

    /**
     * Gives the row its microsteps, which refer to other rows and so cannot be made before them.
     *
     * @param linker links the edges of one trigger, and returns the microstep to try first
     */
    void link(Function<List<Edge>, LinkedMicrostep<S, E, C>> linker) {
        Arrays.setAll(firsts, index -> linker.apply(row.edgesOn(triggers[index])));
        always = row.edgesOn(Edge.ALWAYS).isEmpty() ? null : linker.apply(row.edgesOn(Edge.ALWAYS));
    }

    @Override
    Configuration configuration() {
        return row.configuration();
    }

    @Override
    Row properties() {
        return row;
    }

    @Override
    boolean isDone() {
        return row.done();
    }

    @Override
    boolean defers(int event) {
        return !row.defers().isEmpty() && row.defers().contains(event);
    }

    @Override
    @Nullable
    LinkedMicrostep<S, E, C> on(int trigger) {
        if (trigger == Edge.ALWAYS) {
            return always;
        }
        int index = Arrays.binarySearch(triggers, trigger);
        return index < 0 ? null : firsts[index];
    }

    @Override
    List<LinkedMicrostep<S, E, C>> alternatives(LinkedMicrostep<S, E, C> first) {
        return Stream.iterate(first, Objects::nonNull, microstep -> microstep.next)
                .toList();
    }

    @Override
    @Nullable
    LinkedMicrostep<S, E, C> select(StepContext<S, E, C> context, LinkedMicrostep<S, E, C> first) {
        return walk(context, first);
    }

    /** Walks a decision tree. This method is static, so that a step need not load the row. */
    static <S, E, C> @Nullable LinkedMicrostep<S, E, C> walk(
            StepContext<S, E, C> context, LinkedMicrostep<S, E, C> first) {
        LinkedMicrostep<S, E, C> selected = null;
        for (LinkedMicrostep<S, E, C> candidate = first; candidate != null; ) {
            if (candidate.guard == null) {
                return candidate;
            }
            if (context.ask(candidate, candidate.guard)) {
                selected = candidate;
                candidate = candidate.wider;
            } else {
                candidate = candidate.next;
            }
        }
        return selected;
    }

    @Override
    @Nullable
    LinkedMicrostep<S, E, C> select(LinkedMicrostep<S, E, C> first, Predicate<LinkedMicrostep<S, E, C>> isGuardTrue) {
        LinkedMicrostep<S, E, C> selected = null;
        for (LinkedMicrostep<S, E, C> candidate = first; candidate != null; ) {
            boolean isTrue = isGuardTrue.test(candidate);
            selected = isTrue ? candidate : selected;
            candidate = isTrue ? candidate.wider : candidate.next;
        }
        return selected;
    }

    @Override
    IntStream dueCompletions() {
        return table.isAtRest(number)
                ? IntStream.empty()
                : IntStream.of(triggers)
                        .filter(trigger -> table.schedule().is(InternalTrigger.Kind.COMPLETION, trigger));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String tag() {
        return tag;
    }

    @Override
    public S state() {
        return state;
    }

    @Override
    public List<S> states() {
        return states;
    }

    @Override
    public List<E> allowed() {
        return allowed;
    }
}
