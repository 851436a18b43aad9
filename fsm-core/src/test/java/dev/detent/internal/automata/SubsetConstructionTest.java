package dev.detent.internal.automata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.internal.automata.BudgetExceededException.ExceededLimit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class SubsetConstructionTest {
    private static final int[] FROM_ZERO = {0};

    @Test
    void numbersRootsFirstAndTheRestBreadthFirst() {
        Seeds.forEach(500, random -> {
            Graph graph = Graph.randomNfa(random);
            int[] roots = random.ints(random.nextInt(4), 0, graph.states()).toArray();

            SubsetDfa subsets = SubsetConstruction.determinize(graph.toNfa(), roots, 1_000, 1_000_000);

            List<Set<Integer>> expected = new ArrayList<>();
            for (int index = 0; index < roots.length; index++) {
                assertThat(subsets.root(index))
                        .isEqualTo(number(expected, Oracles.closure(graph, Set.of(roots[index]))));
            }
            for (int state = 0; state < expected.size(); state++) {
                assertThat(subsets.members(state)).isEqualTo(Oracles.toArray(expected.get(state)));
                int probe = random.nextInt(graph.states());
                assertThat(subsets.anyMember(state, member -> member == probe))
                        .isEqualTo(expected.get(state).contains(probe));
                for (int symbol : graph.alphabet()) {
                    Set<Integer> next = Oracles.step(graph, expected.get(state), symbol);
                    assertThat(subsets.dfa().next(state, symbol))
                            .isEqualTo(next.isEmpty() ? Dfa.NONE : number(expected, next));
                }
            }
            assertThat(subsets.dfa().states()).isEqualTo(expected.size());
        });
    }

    @Test
    void allowsExactlyTheStatesOfTheBudget() {
        Nfa nfa = nthSymbolFromTheEnd(10);

        assertThat(SubsetConstruction.determinize(nfa, FROM_ZERO, 1_024, Long.MAX_VALUE)
                        .dfa()
                        .states())
                .isEqualTo(1_024);
        assertExceeds(
                ExceededLimit.STATES, () -> SubsetConstruction.determinize(nfa, FROM_ZERO, 1_023, Long.MAX_VALUE));
    }

    @Test
    void givesUpOnABlowUpThatCouldNeverFinish() {
        Nfa nfa = nthSymbolFromTheEnd(60);

        assertExceeds(
                ExceededLimit.WORK, () -> SubsetConstruction.determinize(nfa, FROM_ZERO, Integer.MAX_VALUE, 100_000));
    }

    @Test
    void chargesForSubsetsFoundAgain() {
        Nfa.Builder builder = Nfa.builder();
        builder.addStates(2);
        builder.epsilon(0, 1);
        for (int symbol = 0; symbol < 9; symbol++) {
            builder.edge(1, symbol, 0);
            builder.edge(1, symbol, 0);
        }
        Nfa nfa = builder.build();

        // The one subset has two members, and is computed for the root and for each of nine symbols.
        assertThat(SubsetConstruction.determinize(nfa, FROM_ZERO, 1, 20).dfa().edges())
                .isEqualTo(9);
        assertExceeds(ExceededLimit.WORK, () -> SubsetConstruction.determinize(nfa, FROM_ZERO, 1, 19));
    }

    @Test
    void chargesForEveryEdgeOfADenseAutomaton() {
        Nfa.Builder complete = Nfa.builder();
        complete.addStates(100);
        for (int pair = 0; pair < 100 * 100; pair++) {
            complete.edge(pair / 100, 0, pair % 100);
        }

        assertExceeds(ExceededLimit.WORK, () -> SubsetConstruction.determinize(complete.build(), FROM_ZERO, 2, 9_999));
    }

    private static void assertExceeds(ExceededLimit budget, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        BudgetExceededException.class,
                        exceeded -> assertThat(exceeded.budget()).isEqualTo(budget));
    }

    private static int number(List<Set<Integer>> known, Set<Integer> subset) {
        if (!known.contains(subset)) {
            known.add(subset);
        }
        return known.indexOf(subset);
    }

    /** {@code (a|b)* a (a|b){n-1}}, whose DFA has 2^n states. */
    private static Nfa nthSymbolFromTheEnd(int n) {
        Nfa.Builder nfa = Nfa.builder();
        nfa.addStates(n + 1);
        nfa.edge(0, 0, 0);
        nfa.edge(0, 1, 0);
        nfa.edge(0, 0, 1);
        for (int state = 1; state < n; state++) {
            nfa.edge(state, 0, state + 1);
            nfa.edge(state, 1, state + 1);
        }
        return nfa.build();
    }
}
