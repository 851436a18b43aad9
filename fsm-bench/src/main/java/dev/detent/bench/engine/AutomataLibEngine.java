package dev.detent.bench.engine;

import static java.util.Objects.requireNonNull;

import net.automatalib.alphabet.Alphabet;
import net.automatalib.alphabet.impl.Alphabets;
import net.automatalib.automaton.fsa.MutableFSA;
import net.automatalib.automaton.fsa.impl.CompactDFA;
import net.automatalib.automaton.fsa.impl.CompactNFA;
import net.automatalib.util.automaton.fsa.NFAs;
import net.automatalib.util.automaton.minimizer.HopcroftMinimizer;
import net.automatalib.util.partitionrefinement.PruningMode;

/** AutomataLib on its array-backed automata, spared the passes that it would add by default. */
final class AutomataLibEngine implements EngineSubject {
    @Override
    public String name() {
        return "automatalib";
    }

    @Override
    public Job determinize(Blueprint input) {
        Alphabet<Integer> alphabet = Alphabets.integers(0, input.symbols() - 1);
        CompactNFA<Integer> nfa = new CompactNFA<>(alphabet, input.states());
        fill(nfa, input);
        return () -> result(NFAs.determinize(nfa, alphabet, /* partial= */ true, /* minimize= */ false));
    }

    @Override
    public Job minimize(Blueprint input) {
        Alphabet<Integer> alphabet = Alphabets.integers(0, input.symbols() - 1);
        CompactDFA<Integer> dfa = new CompactDFA<>(alphabet, input.states());
        fill(dfa, input);
        return () -> result(HopcroftMinimizer.minimizeDFA(dfa, alphabet, PruningMode.DONT_PRUNE));
    }

    private static void fill(MutableFSA<Integer, Integer> automaton, Blueprint input) {
        for (int state = 0; state < input.states(); state++) {
            automaton.addState(input.accepting().test(state));
        }
        automaton.setInitial(0, true);
        input.edges().forEach(edge -> automaton.addTransition(edge.from(), edge.symbol(), edge.to()));
    }

    private static Result<Integer> result(CompactDFA<Integer> dfa) {
        return new Result<>(
                dfa::size,
                dfa.getIntInitialState(),
                (state, symbol) -> requireNonNull(dfa.getSuccessor(state, symbol)),
                dfa::isAccepting);
    }
}
