package dev.detent.internal.automata;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.internal.automata.Graph.Edge;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;

class HopcroftKarpTest {
    @Test
    void findsAShortestSeparatingWordWheneverThereIsOne() {
        Seeds.forEach(1_000, random -> {
            Graph graph = Graph.randomDfa(random);
            Dfa dfa = graph.toDfa();
            int[] classes = graph.randomClasses(random);
            IntPredicate silent = graph.randomSilence(random);
            int[][] shortest = Oracles.separations(graph, classes, silent);
            int left = random.nextInt(graph.states());

            for (int right = 0; right < graph.states(); right++) {
                Optional<int[]> word = HopcroftKarp.separatingWord(dfa, classes, left, right, silent);

                assertThat(word.map(found -> Oracles.length(silent, found)).orElse(Oracles.INFINITE))
                        .isEqualTo(shortest[left][right]);
                if (word.isPresent()) {
                    assertSeparates(graph, classes, left, right, word.get());
                }
            }
        });
    }

    @Test
    void prefersManySilentSymbolsToOneThatCounts() {
        Dfa dfa = new Graph(
                        6,
                        List.of(
                                new Edge(0, 0, 0),
                                new Edge(0, 1, 1),
                                new Edge(1, 1, 2),
                                new Edge(3, 1, 4),
                                new Edge(4, 1, 5)))
                .toDfa();
        int[] classes = {0, 0, 1, 0, 0, 0};

        assertThat(HopcroftKarp.separatingWord(dfa, classes, 0, 3, symbol -> false))
                .contains(new int[] {0});
        assertThat(HopcroftKarp.separatingWord(dfa, classes, 0, 3, symbol -> symbol == 1))
                .contains(new int[] {1, 1});
    }

    private static void assertSeparates(Graph graph, int[] classes, int left, int right, int[] word) {
        if (word.length > 0) {
            int[] allButLast = Arrays.copyOf(word, word.length - 1);
            assertThat(List.of(graph.after(left, allButLast), graph.after(right, allButLast)))
                    .doesNotContain(Dfa.NONE);
        }
        assertThat(observed(classes, graph.after(left, word)))
                .isNotEqualTo(observed(classes, graph.after(right, word)));
    }

    private static int observed(int[] classes, int state) {
        return state == Dfa.NONE ? Dfa.NONE : classes[state];
    }
}
