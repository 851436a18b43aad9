package dev.detent.bench.engine;

import static java.util.Objects.requireNonNull;

import dev.detent.bench.engine.Blueprint.Edge;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.IntSupplier;
import java.util.function.Predicate;

/**
 * A view of the DFA that a subject computed. It copies and counts nothing until asked, so making one is free.
 *
 * @param <S> the library's type for a state
 */
record Result<S>(IntSupplier states, S start, BiFunction<S, Integer, S> next, Predicate<S> accepting) {
    /** Throws unless this is the answer, up to the names of its states. Linear in the answer. */
    void requireSameAs(Blueprint answer) {
        if (states.getAsInt() != answer.states()) {
            throw new IllegalStateException(states.getAsInt() + " states, where the answer has " + answer.states());
        }
        Map<Integer, S> twins = new HashMap<>(Map.of(0, start));
        Deque<Integer> pending = new ArrayDeque<>(List.of(0));
        while (!pending.isEmpty()) {
            int state = pending.remove();
            S twin = requireNonNull(twins.get(state));
            if (accepting.test(twin) != answer.accepting().test(state)) {
                throw new IllegalStateException("acceptance differs at state " + state + " of the answer");
            }
            for (Edge edge : answer.edges().subList(state * answer.symbols(), (state + 1) * answer.symbols())) {
                S target = next.apply(twin, edge.symbol());
                S known = twins.putIfAbsent(edge.to(), target);
                if (known == null) {
                    pending.add(edge.to());
                } else if (!known.equals(target)) {
                    throw new IllegalStateException(edge + " of the answer leads elsewhere");
                }
            }
        }
    }
}
