package dev.detent.internal.automata;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class NfaSearchTest {
    @Test
    void closesOverEpsilonEdgesAlone() {
        Seeds.forEach(300, random -> {
            Graph graph = Graph.randomNfa(random);
            List<Integer> states = random.ints(2, 0, graph.states()).boxed().toList();

            assertThat(EpsilonClosure.of(graph.toNfa(), Oracles.toArray(states)))
                    .isEqualTo(Oracles.toArray(Oracles.closure(graph, states)));
        });
    }

    @Test
    void simulatesEveryBranchAtOnce() {
        Seeds.forEach(300, random -> {
            Graph graph = Graph.randomNfa(random);
            List<Integer> alphabet = graph.alphabet().isEmpty() ? List.of(0) : graph.alphabet();
            int root = random.nextInt(graph.states());
            NfaSimulation simulation = new NfaSimulation(graph.toNfa(), root);
            Set<Integer> expected = Oracles.closure(graph, List.of(root));

            for (int step = 0; step < 8; step++) {
                assertThat(simulation.active()).isEqualTo(Oracles.toArray(expected));
                int symbol = alphabet.get(random.nextInt(alphabet.size()));
                simulation.step(symbol);
                expected = Oracles.step(graph, expected, symbol);
            }
        });
    }

    @Test
    void reachesOverBothKindsOfEdgeInBothDirections() {
        Seeds.forEach(300, random -> {
            Graph graph = Graph.randomNfa(random);
            List<Integer> states = random.ints(random.nextInt(3), 0, graph.states())
                    .distinct()
                    .boxed()
                    .toList();
            BitSet given = new BitSet();
            states.forEach(given::set);

            assertThat(Reachability.forward(graph.toNfa(), given).stream())
                    .containsExactlyElementsOf(Oracles.reachable(graph, states, symbol -> true));
            assertThat(Reachability.backward(graph.toNfa(), given).stream())
                    .containsExactlyElementsOf(Oracles.reachable(graph.reversed(), states, symbol -> true));
            assertThat(given.stream()).containsExactlyInAnyOrderElementsOf(states);
        });
    }
}
