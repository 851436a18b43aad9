package dev.detent.bench.engine;

import dev.detent.internal.automata.Dfa;
import dev.detent.internal.automata.Nfa;
import dev.detent.internal.automata.Partition;
import dev.detent.internal.automata.SubsetConstruction;
import dev.detent.internal.automata.SubsetDfa;
import dev.detent.internal.automata.ValmariLehtinen;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Detent's engine. It leaves acceptance to its caller; the peers work that out, so it is timed here too. */
final class DetentEngine implements EngineSubject {
    @Override
    public String name() {
        return "detent";
    }

    @Override
    public Job determinize(Blueprint input) {
        Nfa.Builder builder = Nfa.builder();
        builder.addStates(input.states());
        input.edges().forEach(edge -> builder.edge(edge.from(), edge.symbol(), edge.to()));
        Nfa nfa = builder.build();
        return () -> {
            SubsetDfa subsets = SubsetConstruction.determinize(nfa, new int[] {0}, Integer.MAX_VALUE, Long.MAX_VALUE);
            return result(subsets.dfa(), subsets.root(0), state -> subsets.anyMember(state, input.accepting()));
        };
    }

    @Override
    public Job minimize(Blueprint input) {
        Dfa.Builder builder = Dfa.builder();
        builder.addStates(input.states());
        input.edges().forEach(edge -> builder.edge(edge.from(), edge.symbol(), edge.to()));
        Dfa dfa = builder.build();
        int[] classes = classes(input);
        return () -> {
            Partition partition = ValmariLehtinen.minimize(dfa, classes);
            return result(
                    partition.quotient(dfa),
                    partition.blockOf(0),
                    block -> classes[partition.representative(block)] == 1);
        };
    }

    private static int[] classes(Blueprint input) {
        return IntStream.range(0, input.states())
                .map(state -> input.accepting().test(state) ? 1 : 0)
                .toArray();
    }

    private static Result<Integer> result(Dfa dfa, int start, IntPredicate accepts) {
        boolean[] accepting = new boolean[dfa.states()];
        for (int state = 0; state < accepting.length; state++) {
            accepting[state] = accepts.test(state);
        }
        return new Result<>(dfa::states, start, dfa::next, state -> accepting[state]);
    }
}
