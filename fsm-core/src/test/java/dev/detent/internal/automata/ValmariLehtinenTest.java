package dev.detent.internal.automata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.detent.internal.automata.Graph.Edge;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ValmariLehtinenTest {
    @Test
    void mergesExactlyTheStatesThatNoWordSeparates() {
        Seeds.forEach(1_000, random -> {
            Graph graph = Graph.randomDfa(random);
            int[] classes = graph.randomClasses(random);
            int[] lowestEquivalent = Arrays.stream(Oracles.separations(graph, classes, symbol -> false))
                    .mapToInt(row -> Arrays.stream(row).boxed().toList().indexOf(Oracles.INFINITE))
                    .toArray();

            Partition partition = ValmariLehtinen.minimize(graph.toDfa(), classes);

            assertThat(IntStream.range(0, graph.states())
                            .map(partition::blockOf)
                            .map(partition::representative)
                            .toArray())
                    .isEqualTo(lowestEquivalent);
            assertThat(IntStream.range(0, partition.blocks())
                            .map(partition::representative)
                            .toArray())
                    .isEqualTo(Arrays.stream(lowestEquivalent).distinct().toArray());
        });
    }

    @Test
    void theQuotientMovesAsEachOfItsStatesDoes() {
        Seeds.forEach(300, random -> {
            Graph graph = Graph.randomDfa(random);
            Partition partition = ValmariLehtinen.minimize(graph.toDfa(), graph.randomClasses(random));

            Dfa quotient = partition.quotient(graph.toDfa());

            assertThat(quotient.states()).isEqualTo(partition.blocks());
            for (int state = 0; state < graph.states(); state++) {
                for (int symbol : graph.alphabet()) {
                    int next = graph.next(state, symbol);
                    assertThat(quotient.next(partition.blockOf(state), symbol))
                            .isEqualTo(next == Dfa.NONE ? Dfa.NONE : partition.blockOf(next));
                }
            }
        });
    }

    @Test
    void tellsAMissingEdgeFromOneIntoADeadState() {
        Dfa dfa = new Graph(3, List.of(new Edge(0, 0, 2))).toDfa();

        Partition partition = ValmariLehtinen.minimize(dfa, new int[3]);

        assertThat(IntStream.range(0, 3).map(partition::blockOf)).containsExactly(0, 1, 1);
    }

    @Test
    void minimizesAnAutomatonWithNoStates() {
        Dfa empty = Dfa.builder().build();

        assertThat(ValmariLehtinen.minimize(empty, new int[0]).quotient(empty).states())
                .isZero();
    }

    @Test
    void refusesClassesOrADfaThatDoNotFit() {
        Dfa dfa = new Graph(2, List.of()).toDfa();
        Partition partition = ValmariLehtinen.minimize(dfa, new int[2]);

        assertThatIllegalArgumentException().isThrownBy(() -> ValmariLehtinen.minimize(dfa, new int[3]));
        assertThatIllegalArgumentException().isThrownBy(() -> ValmariLehtinen.minimize(dfa, new int[] {0, -1}));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> partition.quotient(Dfa.builder().build()));
    }
}
