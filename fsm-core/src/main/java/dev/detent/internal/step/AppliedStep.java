package dev.detent.internal.step;

import dev.detent.EmittedMessage;
import dev.detent.Outcome;
import dev.detent.internal.pending.Emission;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Operation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An applied outcome. The outcome of a step with a single microstep is built when the table is linked, and is shared by
 * all instances.
 */
final class AppliedStep<S, E> implements Outcome.Applied<S, E> {
    /** What is known of a step, in addition to its outcome. Edges with the same label share one object. */
    record Results<E>(
            List<String> emitted,
            List<EmittedMessage> messages,
            List<E> dropped,
            List<Invocation> lateInvocations,
            List<String> logged,
            boolean leavesStepDue) {
        Results(List<EmittedMessage> messages, List<E> dropped) {
            this(Lists.map(messages, EmittedMessage::name), messages, dropped, List.of(), List.of(), false);
        }
    }

    final RowView<S, E> source;
    final RowView<S, E> target;
    final Results<E> results;
    private final @Nullable E event;
    private final String trigger;
    private final List<? extends LinkedMicrostep<S, E, ?>> microsteps;

    /** The number of the step's only microstep, or a negative number if it has none or there are several. */
    final int onlyMicrostep;

    AppliedStep(
            RowView<S, E> source,
            @Nullable E event,
            String trigger,
            RowView<S, E> target,
            Results<E> results,
            List<? extends LinkedMicrostep<S, E, ?>> microsteps) {
        this.source = source;
        this.event = event;
        this.trigger = trigger;
        this.target = target;
        this.results = results;
        this.microsteps = microsteps;
        onlyMicrostep = microsteps.size() == 1 ? microsteps.get(0).number : LinkedMicrostep.UNNUMBERED;
    }

    /** Returns the combined outcome of all the microsteps that a step has taken. */
    static <S, E, C> AppliedStep<S, E> of(MacrostepState<S, E, C> step) {
        List<LinkedMicrostep<S, E, C>> taken = step.taken;
        AppliedStep<S, E> first = taken.get(0).outcome;
        List<EmittedMessage> emitted = new ArrayList<>();
        for (LinkedMicrostep<S, E, C> microstep : taken) {
            for (Operation operation : microstep.edge.label().operations()) {
                if (operation.kind() == Operation.Kind.EMIT) {
                    emitted.add(
                            operation.payload().isEmpty()
                                    ? Emission.named(operation.name())
                                    : step.messagesWithFields.remove());
                }
            }
        }

        return new AppliedStep<>(
                first.source,
                first.event,
                first.trigger,
                taken.get(taken.size() - 1).outcome.target,
                new Results<>(
                        Lists.map(emitted, EmittedMessage::name),
                        List.copyOf(emitted),
                        List.copyOf(step.dropped),
                        List.copyOf(step.lateInvocations),
                        List.copyOf(step.logged),
                        step.leavesStepDue()),
                List.copyOf(taken));
    }

    /** Returns a copy that reports the event that was sent, for an event that matched the declared one by prefix. */
    AppliedStep<S, E> sentAs(E sent) {
        return new AppliedStep<>(source, sent, trigger, target, results, microsteps);
    }

    /** Returns the microsteps that were taken, which are none if this outcome was read from a store. */
    List<? extends LinkedMicrostep<S, E, ?>> microsteps() {
        return microsteps;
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
    public List<EmittedMessage> messages() {
        return results.messages();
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
