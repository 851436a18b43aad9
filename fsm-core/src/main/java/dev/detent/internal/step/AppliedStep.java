package dev.detent.internal.step;

import dev.detent.Outcome;
import dev.detent.internal.pending.Invocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An applied outcome. That of a single move is built when the table is linked, and shared by all instances.
 */
final class AppliedStep<S, E> implements Outcome.Applied<S, E> {
    /** What a step hands to listeners, besides itself. Equal ones are shared. */
    record Results<E>(List<String> emitted, List<E> dropped, List<Invocation> overtaken) {}

    final RowView<S, E> source;
    final RowView<S, E> target;
    final Results<E> results;
    private final @Nullable E event;
    private final String trigger;
    private final int[] moves;

    /** The number of its only move; -1 if it has several. */
    final int loneMove;

    AppliedStep(
            RowView<S, E> source,
            @Nullable E event,
            String trigger,
            RowView<S, E> target,
            Results<E> results,
            int... moves) {
        this.source = source;
        this.event = event;
        this.trigger = trigger;
        this.target = target;
        this.results = results;
        this.moves = moves;
        loneMove = moves.length == 1 ? moves[0] : -1;
    }

    /** The outcome of taking the frame's moves in a row. */
    static <S, E, C> AppliedStep<S, E> of(MacrostepState<S, E, C> frame) {
        List<LinkedMicrostep<S, E, C>> taken = frame.taken;
        AppliedStep<S, E> first = taken.get(0).outcome;
        List<String> emitted =
                taken.stream().flatMap(move -> move.outcome.emitted().stream()).toList();
        return new AppliedStep<>(
                first.source,
                first.event,
                first.trigger,
                taken.get(taken.size() - 1).outcome.target,
                new Results<>(emitted, List.copyOf(frame.dropped), List.copyOf(frame.overtaken)),
                taken.stream().mapToInt(move -> move.number).toArray());
    }

    /** The same outcome, for an event that only stood for the one that was taken. */
    AppliedStep<S, E> sentAs(E sent) {
        return new AppliedStep<>(source, sent, trigger, target, results, moves);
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
    public String trigger() {
        return trigger;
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
        return results.emitted();
    }

    @Override
    public List<E> dropped() {
        return results.dropped();
    }

    @Override
    public String toString() {
        return source.name() + " --" + (event instanceof String sent ? sent : trigger) + "--> " + target.name();
    }
}
