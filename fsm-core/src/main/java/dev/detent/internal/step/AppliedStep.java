package dev.detent.internal.step;

import dev.detent.Outcome;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An applied outcome. That of a single move is built when the table is linked, and shared by all instances. */
final class AppliedStep<S, E> implements Outcome.Applied<S, E> {
    final RowView<S, E> source;
    final RowView<S, E> target;
    private final @Nullable E event;
    private final List<String> emitted;
    private final int[] moves;

    AppliedStep(RowView<S, E> source, @Nullable E event, RowView<S, E> target, List<String> emitted, int... moves) {
        this.source = source;
        this.event = event;
        this.target = target;
        this.emitted = emitted;
        this.moves = moves;
    }

    /** The outcome of taking these moves in a row. */
    static <S, E, C> AppliedStep<S, E> of(List<Move<S, E, C>> taken) {
        AppliedStep<S, E> first = taken.get(0).outcome;
        return new AppliedStep<>(
                first.source,
                first.event,
                taken.get(taken.size() - 1).outcome.target,
                taken.stream().flatMap(move -> move.outcome.emitted.stream()).toList(),
                taken.stream().mapToInt(move -> move.number).toArray());
    }

    /** The numbers of the moves taken. Not a copy. */
    int[] moves() {
        return moves;
    }

    @Override
    public @Nullable E event() {
        return event;
    }

    @Override
    public S from() {
        return source.state();
    }

    @Override
    public S to() {
        return target.state();
    }

    @Override
    public List<S> states() {
        return target.states();
    }

    @Override
    public List<String> emitted() {
        return emitted;
    }

    @Override
    public String toString() {
        return source.name() + " --" + (event == null ? "" : event) + "--> " + target.name();
    }
}
