package dev.detent.internal.step;

import static java.util.Objects.requireNonNull;

import dev.detent.Call;
import dev.detent.InstanceView;
import dev.detent.Option;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Asks a row's guards without taking a step, through a call that notices whether a guard looks for a payload. */
final class OptionProbe<S, E, C> implements Call<S, E, C> {
    private final InstanceView<S, C> instance;
    private final Move<S, E, C> move;
    private boolean wantsPayload;

    private record Answer<E>(E event, Option.Availability availability, Optional<String> reason) implements Option<E> {}

    private OptionProbe(InstanceView<S, C> instance, Move<S, E, C> move) {
        this.instance = instance;
        this.move = move;
    }

    static <S, E, C> List<Option<E>> options(Program<S, E, C> program, int row, InstanceView<S, C> instance) {
        Node<S, E, C> node = program.node(row);
        return node.view.allowed().stream()
                .map(event -> ask(program, instance, event, requireNonNull(node.on(program.events.numberOf(event)))))
                .toList();
    }

    private static <S, E, C> Option<E> ask(
            Program<S, E, C> program, InstanceView<S, C> instance, E event, Move<S, E, C> first) {
        boolean dependsOnPayload = false;
        for (Move<S, E, C> move = first; move != null; move = move.next) {
            OptionProbe<S, E, C> probe = new OptionProbe<>(instance, move);
            if (probe.holds(program)) {
                return new Answer<>(event, Option.Availability.YES, Optional.empty());
            }
            dependsOnPayload |= probe.wantsPayload;
        }
        return dependsOnPayload
                ? new Answer<>(event, Option.Availability.NEEDS_PAYLOAD, Optional.empty())
                : new Answer<>(
                        event,
                        Option.Availability.NO,
                        Optional.of(requireNonNull(first.refusal).reason()));
    }

    /** Whether the guard holds for any payload. */
    private boolean holds(Program<S, E, C> program) {
        try {
            return move.guard == null || (move.guard.test(this) && !wantsPayload);
        } catch (Exception cause) {
            if (wantsPayload) {
                return false;
            }
            throw Failures.ofGuard(program, move, cause);
        }
    }

    @Override
    public String id() {
        return instance.id();
    }

    @Override
    public C context() {
        return instance.context();
    }

    @Override
    public @Nullable E event() {
        return move.outcome.event();
    }

    @Override
    public @Nullable Object payload() {
        wantsPayload = true;
        return null;
    }

    @Override
    public S from() {
        return move.outcome.from();
    }

    @Override
    public S to() {
        return move.outcome.to();
    }

    @Override
    public void raise(E event) {
        throw new IllegalStateException("only an action can raise an event, and only while it runs");
    }
}
