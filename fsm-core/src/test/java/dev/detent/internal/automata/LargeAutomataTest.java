package dev.detent.internal.automata;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sizes at which recursion would overflow the stack, and a table of states by symbols would exhaust the heap. */
class LargeAutomataTest {
    private static final int SIZE = 200_000;
    private static final int LAST = SIZE - 1;
    private static final int[] FROM_ZERO = {0};

    @Test
    void closesOverALongEpsilonChain() {
        Nfa nfa = chain(state -> Graph.EPSILON).toNfa();
        int[] all = IntStream.range(0, SIZE).toArray();

        assertThat(EpsilonClosure.of(nfa, 0)).isEqualTo(all);
        assertThat(new NfaSimulation(nfa, 0).active()).isEqualTo(all);
        assertThat(SubsetConstruction.determinize(nfa, FROM_ZERO, 1, SIZE).members(0))
                .isEqualTo(all);
    }

    @Test
    void reachesAlongALongChainOfMixedEdges() {
        Nfa nfa = chain(state -> state % 2 == 0 ? Graph.EPSILON : state).toNfa();
        BitSet middle = new BitSet();
        middle.set(50_000);

        assertThat(Reachability.forward(nfa, middle).cardinality()).isEqualTo(150_000);
        assertThat(Reachability.backward(nfa, middle).cardinality()).isEqualTo(50_001);
    }

    @Test
    void tellsAllTheStatesOfALongChainApart() {
        Dfa dfa = chain(state -> 0).toDfa();
        int[] classes = new int[SIZE];

        assertThat(ValmariLehtinen.minimize(dfa, classes).blocks()).isEqualTo(SIZE);
        assertThat(HopcroftKarp.separatingWord(dfa, classes, 0, 1, symbol -> false))
                .contains(new int[LAST]);
        assertThat(HopcroftKarp.separatingWord(dfa, classes, 0, 1, symbol -> true))
                .contains(new int[LAST]);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 10_000})
    void handlesASymbolOfItsOwnForEachState(int spacing) {
        Nfa nfa = chain(state -> state * spacing).toNfa();
        int[] word = IntStream.range(0, LAST).map(state -> state * spacing).toArray();

        Dfa dfa = SubsetConstruction.determinize(nfa, FROM_ZERO, SIZE, SIZE).dfa();
        Dfa minimal = ValmariLehtinen.minimize(dfa, new int[SIZE]).quotient(dfa);
        NfaSimulation simulation = new NfaSimulation(nfa, 0);
        Arrays.stream(word).forEach(simulation::step);

        assertThat(ShortestWords.from(minimal, 0, symbol -> false).wordTo(LAST)).isEqualTo(word);
        assertThat(simulation.active()).containsExactly(LAST);
    }

    @Test
    void mergesTheLeavesOfAWideFan() {
        Dfa.Builder builder = Dfa.builder();
        builder.addStates(SIZE);
        for (int leaf = LAST; leaf > 0; leaf--) {
            builder.edge(0, leaf * 10_000, leaf);
        }
        Dfa fan = builder.build();

        Dfa minimal = ValmariLehtinen.minimize(fan, new int[SIZE]).quotient(fan);

        assertThat(minimal.states()).isEqualTo(2);
        assertThat(minimal.edges()).isEqualTo(LAST);
    }

    private static Graph chain(IntUnaryOperator symbolFrom) {
        return new Graph(
                SIZE,
                IntStream.range(0, LAST)
                        .mapToObj(state -> new Graph.Edge(state, symbolFrom.applyAsInt(state), state + 1))
                        .toList());
    }
}
