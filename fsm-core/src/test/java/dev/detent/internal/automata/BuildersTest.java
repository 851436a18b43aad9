package dev.detent.internal.automata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BuildersTest {
    @Test
    void keepsEveryEdgeAndSortsEachRow() {
        Seeds.forEach(200, random -> {
            Graph graph = Graph.randomDfa(random);
            Dfa dfa = graph.toDfa();

            assertThat(dfa.edges()).isEqualTo(graph.edges().size());
            for (int state = 0; state < graph.states(); state++) {
                assertThat(IntStream.range(dfa.firstEdge(state), dfa.endEdge(state))
                                .map(dfa::symbol))
                        .isSorted();
                for (int symbol : new int[] {0, 1, 2, 3, 4, 1_000_000, Integer.MAX_VALUE}) {
                    assertThat(dfa.next(state, symbol)).isEqualTo(graph.next(state, symbol));
                }
            }
        });
    }

    @Test
    void numbersStatesInTheOrderAdded() {
        Nfa.Builder nfa = Nfa.builder();
        assertThat(nfa.addState()).isZero();
        nfa.addStates(3);
        assertThat(nfa.addState()).isEqualTo(4);
        assertThat(nfa.build().states()).isEqualTo(5);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void refusesTwoEdgesOnOneSymbolWhereverTheyLead(int secondTarget) {
        Dfa.Builder dfa = Dfa.builder();
        dfa.addStates(2);
        dfa.edge(1, 7, 0);
        dfa.edge(1, 3, 0);
        dfa.edge(1, 7, secondTarget);

        assertThatIllegalArgumentException().isThrownBy(dfa::build).withMessage("state 1 has two edges on symbol 7");
    }

    @Test
    void refusesAnEdgeToAStateNeverAdded() {
        Nfa.Builder nfa = Nfa.builder();
        nfa.epsilon(nfa.addState(), 1);

        assertThatIllegalArgumentException().isThrownBy(nfa::build).withMessageContaining("state 1");
    }

    @Test
    void refusesNegativeSymbolsAndCounts() {
        assertThatIllegalArgumentException().isThrownBy(() -> Dfa.builder().edge(0, -1, 0));
        assertThatIllegalArgumentException().isThrownBy(() -> Dfa.builder().addStates(-1));
        assertThatIllegalArgumentException().isThrownBy(() -> Nfa.builder().addStates(-1));
    }
}
