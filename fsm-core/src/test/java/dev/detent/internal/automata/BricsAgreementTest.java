package dev.detent.internal.automata;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.internal.automata.Graph.Edge;
import dk.brics.automaton.Automaton;
import dk.brics.automaton.State;
import dk.brics.automaton.StatePair;
import dk.brics.automaton.Transition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Determinizing and minimizing, end to end, against an independent library. State 0 is always the start. */
class BricsAgreementTest {
    @Test
    void givesTheSameLanguageInAsFewStates() {
        Seeds.forEach(500, random -> {
            Graph graph = Graph.randomNfa(random);
            BitSet accepting = new BitSet();
            random.ints(2, 0, graph.states()).forEach(accepting::set);
            Automaton expected = toBrics(graph, accepting::get, graph.alphabet());
            expected.minimize();

            SubsetDfa subsets = SubsetConstruction.determinize(trim(graph, accepting), new int[] {0}, 1_000, 1_000_000);
            int[] classes = IntStream.range(0, subsets.dfa().states())
                    .map(state -> Arrays.stream(subsets.members(state)).anyMatch(accepting::get) ? 1 : 0)
                    .toArray();
            Partition partition = ValmariLehtinen.minimize(subsets.dfa(), classes);
            Graph minimal = toGraph(partition.quotient(subsets.dfa()));
            Automaton actual =
                    toBrics(minimal, block -> classes[partition.representative(block)] == 1, graph.alphabet());

            assertThat(minimal.states()).isEqualTo(expected.getNumberOfStates());
            assertThat(actual.subsetOf(expected)).isTrue();
            assertThat(expected.subsetOf(actual)).isTrue();
        });
    }

    /** Drops the edges into dead states, which brics ignores and this engine observes. */
    private static Nfa trim(Graph graph, BitSet accepting) {
        BitSet live = Reachability.backward(graph.toNfa(), accepting);
        return new Graph(
                        graph.states(),
                        graph.edges().stream()
                                .filter(edge -> live.get(edge.to()))
                                .toList())
                .toNfa();
    }

    private static Graph toGraph(Dfa dfa) {
        List<Edge> edges = new ArrayList<>();
        for (int state = 0; state < dfa.states(); state++) {
            for (int edge = dfa.firstEdge(state); edge < dfa.endEdge(state); edge++) {
                edges.add(new Edge(state, dfa.symbol(edge), dfa.target(edge)));
            }
        }
        return new Graph(dfa.states(), edges);
    }

    private static Automaton toBrics(Graph graph, IntPredicate accepting, List<Integer> alphabet) {
        List<State> states = Stream.generate(State::new).limit(graph.states()).toList();
        IntStream.range(0, graph.states()).forEach(state -> states.get(state).setAccept(accepting.test(state)));
        List<StatePair> epsilons = new ArrayList<>();
        for (Edge edge : graph.edges()) {
            State from = states.get(edge.from());
            State to = states.get(edge.to());
            if (edge.symbol() == Graph.EPSILON) {
                epsilons.add(new StatePair(from, to));
            } else {
                from.addTransition(new Transition((char) ('a' + alphabet.indexOf(edge.symbol())), to));
            }
        }
        Automaton automaton = new Automaton();
        automaton.setInitialState(states.get(0));
        automaton.setDeterministic(false);
        automaton.addEpsilons(epsilons);
        return automaton;
    }
}
