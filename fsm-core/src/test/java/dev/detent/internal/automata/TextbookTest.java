package dev.detent.internal.automata;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** {@code (a|b)*abb}, as Aho, Lam, Sethi and Ullman work it through. */
class TextbookTest {
    private static final int A = 0;
    private static final int B = 1;
    private static final int[] ACCEPTS_LAST = {0, 0, 0, 0, 1};

    private final SubsetDfa subsets = SubsetConstruction.determinize(thompson(), new int[] {0}, 100, 1_000);

    @Test
    void determinizesToTheFiveSubsets() {
        assertThat(IntStream.range(0, subsets.dfa().states()).mapToObj(subsets::members))
                .containsExactly(
                        new int[] {0, 1, 2, 4, 7},
                        new int[] {1, 2, 3, 4, 6, 7, 8},
                        new int[] {1, 2, 4, 5, 6, 7},
                        new int[] {1, 2, 4, 5, 6, 7, 9},
                        new int[] {1, 2, 4, 5, 6, 7, 10});
    }

    @Test
    void mergesTheFirstSubsetWithTheThird() {
        Partition partition = ValmariLehtinen.minimize(subsets.dfa(), ACCEPTS_LAST);

        assertThat(IntStream.range(0, 5).map(partition::blockOf)).containsExactly(0, 1, 0, 2, 3);
        assertThat(HopcroftKarp.separatingWord(subsets.dfa(), ACCEPTS_LAST, 0, 2, symbol -> false))
                .isEmpty();
    }

    @Test
    void namesTheWordsThatAcceptAndSeparate() {
        assertThat(ShortestWords.from(subsets.dfa(), 0, symbol -> false).wordTo(4))
                .containsExactly(A, B, B);
        assertThat(HopcroftKarp.separatingWord(subsets.dfa(), ACCEPTS_LAST, 0, 1, symbol -> false))
                .contains(new int[] {B, B});
    }

    private static Nfa thompson() {
        Nfa.Builder nfa = Nfa.builder();
        nfa.addStates(11);
        for (int[] edge : new int[][] {{0, 1}, {0, 7}, {1, 2}, {1, 4}, {3, 6}, {5, 6}, {6, 1}, {6, 7}}) {
            nfa.epsilon(edge[0], edge[1]);
        }
        nfa.edge(2, A, 3);
        nfa.edge(4, B, 5);
        nfa.edge(7, A, 8);
        nfa.edge(8, B, 9);
        nfa.edge(9, B, 10);
        return nfa.build();
    }
}
