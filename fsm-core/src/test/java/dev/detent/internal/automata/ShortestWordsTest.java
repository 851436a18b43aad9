package dev.detent.internal.automata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;

class ShortestWordsTest {
    @Test
    void findsAShortestWordToEachStateThatHasOne() {
        Seeds.forEach(500, random -> {
            Graph graph = Graph.randomDfa(random);
            IntPredicate silent = graph.randomSilence(random);
            int root = random.nextInt(graph.states());
            int[] distances = Oracles.distances(graph, root, silent);

            ShortestWords words = ShortestWords.from(graph.toDfa(), root, silent);

            for (int state = 0; state < graph.states(); state++) {
                assertThat(words.reaches(state)).isEqualTo(distances[state] != Oracles.INFINITE);
                if (words.reaches(state)) {
                    assertThat(words.length(state)).isEqualTo(distances[state]);
                    assertThat(Oracles.length(silent, words.wordTo(state))).isEqualTo(distances[state]);
                    assertThat(graph.after(root, words.wordTo(state))).isEqualTo(state);
                }
            }
        });
    }

    @Test
    void refusesToSpellAWordToAnUnreachedState() {
        ShortestWords words = ShortestWords.from(new Graph(2, List.of()).toDfa(), 0, symbol -> false);

        assertThatIllegalArgumentException().isThrownBy(() -> words.wordTo(1)).withMessage("no word leads to state 1");
        assertThatIllegalArgumentException().isThrownBy(() -> words.length(1));
    }
}
