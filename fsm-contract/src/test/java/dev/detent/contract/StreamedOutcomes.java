package dev.detent.contract;

import dev.detent.EmittedMessage;
import dev.detent.Outcome;
import dev.detent.Workflow;
import dev.detent.internal.pending.Emission;
import dev.detent.kafka.StepOutcome;
import java.util.List;
import java.util.Optional;

/** Makes the outcomes that the contract looks at from nothing but their records. */
record StreamedOutcomes<S, E>(Workflow<S, E, ?> workflow) {
    Outcome<S, E> read(StepOutcome read) {
        return switch (read.kind()) {
            case APPLIED -> applied(read);
            case DEFERRED -> new Deferred<>(event(read), state(read.state()), state(read.state()), states(read));
            case REFUSED ->
                new Refused<>(
                        event(read),
                        state(read.state()),
                        states(read),
                        read.why().orElseThrow(),
                        read.reason().orElseThrow(),
                        read.guard(),
                        read.allowed().stream().map(this::event).toList());
            default -> throw new AssertionError("not the outcome of an event: " + read);
        };
    }

    Outcome.Applied<S, E> applied(StepOutcome read) {
        return new Applied<>(
                event(read),
                read.trigger().orElseThrow(),
                state(read.from().orElseThrow()),
                state(read.state()),
                states(read),
                read.emitted(),
                read.dropped().stream().map(this::event).toList());
    }

    private List<S> states(StepOutcome read) {
        return read.states().stream().map(this::state).toList();
    }

    private S state(String name) {
        return named(name, workflow.states()).orElseThrow();
    }

    private E event(StepOutcome read) {
        return read.event().map(this::event).orElse(null);
    }

    @SuppressWarnings("unchecked") // The contract's unknown events are strings.
    private E event(String name) {
        return named(name, workflow.events()).orElse((E) name);
    }

    private static <T> Optional<T> named(String name, List<T> values) {
        return values.stream().filter(value -> value.toString().equals(name)).findFirst();
    }

    private record Applied<S, E>(
            E event, String trigger, S from, S to, List<S> states, List<String> emitted, List<E> dropped)
            implements Outcome.Applied<S, E> {
        /** A published outcome has only the names. The fields are in the records of the messages. */
        @Override
        public List<EmittedMessage> messages() {
            return emitted.stream().<EmittedMessage>map(Emission::named).toList();
        }
    }

    private record Deferred<S, E>(E event, S from, S to, List<S> states) implements Outcome.Deferred<S, E> {}

    private record Refused<S, E>(
            E event, S state, List<S> states, Outcome.Why why, String reason, Optional<String> guard, List<E> allowed)
            implements Outcome.Refused<S, E> {
        @Override
        public String toString() {
            return "'%s' was refused in '%s' (%s): %s".formatted(event, state, why.code(), reason);
        }
    }
}
