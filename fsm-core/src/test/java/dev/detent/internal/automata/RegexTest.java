package dev.detent.internal.automata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RegexTest {
    private static final AutomatonLimits BOUNDS = new AutomatonLimits(200_000, 2_000_000, 20_000_000);
    private static final int LETTERS = 4;
    private static final Regex A = Regex.of(SymbolSet.of(0));
    private static final Regex B = Regex.of(SymbolSet.of(1));

    /** One expression, as a tree and in the syntax of java.util.regex. */
    private record Sample(Regex tree, String java) {}

    private static SymbolClasses classes(Regex regex) {
        return SymbolClasses.of(List.of(regex), LETTERS, BOUNDS);
    }

    @Test
    void theTextbookExpressionHasTheTextbookSizes() {
        Regex regex = Regex.sequence(List.of(Regex.choice(List.of(A, B)).repeat(0, Regex.UNBOUNDED), A, B, B));
        Nfa nfa = Thompson.construct(List.of(regex), classes(regex), BOUNDS);
        Acceptor subsets = Acceptor.determinize(nfa, BOUNDS);
        assertThat(nfa.states()).isEqualTo(11);
        assertThat(subsets.dfa().states()).isEqualTo(5);
        assertThat(Followpos.construct(regex, classes(regex), BOUNDS).dfa().states())
                .isEqualTo(4);
        assertThat(subsets.minimal().dfa().states()).isEqualTo(4);
    }

    @Test
    void everyConstructionAgreesWithJavaOnRandomPatterns() {
        Seeds.forEach(600, random -> {
            Sample sample = sample(random, 3);
            Pattern oracle = Pattern.compile(sample.java());
            SymbolClasses classes = classes(sample.tree());
            Nfa nfa = Thompson.construct(List.of(sample.tree()), classes, BOUNDS);
            Acceptor subsets = Acceptor.determinize(nfa, BOUNDS);
            Acceptor direct = Followpos.construct(sample.tree(), classes, BOUNDS);
            Acceptor minimal = subsets.minimal();
            assertThat(sample.tree().states()).isEqualTo(nfa.states());
            assertThat(table(direct.minimal())).as(sample.java()).isEqualTo(table(minimal));
            for (int trial = 0; trial < 40; trial++) {
                int[] letters = random.ints(random.nextInt(7), 0, trial % 2 == 0 ? 2 : LETTERS)
                        .toArray();
                String text = Arrays.stream(letters).mapToObj(RegexTest::letter).collect(Collectors.joining());
                int[] word = Arrays.stream(letters).map(classes::classOf).toArray();
                assertThat(List.of(
                                simulates(nfa, word),
                                accepts(subsets, word),
                                accepts(direct, word),
                                accepts(minimal, word)))
                        .as("%s on %s", sample.java(), text)
                        .containsOnly(oracle.matcher(text).matches());
            }
        });
    }

    @Test
    void allOfUnicodeTakesAFewClasses() {
        Regex regex = Regex.sequence(List.of(
                Regex.of(SymbolSet.of('"').complement()),
                Regex.of(SymbolSet.range(0x100, 0xFFFFF)),
                Regex.of(SymbolSet.ALL)));
        SymbolClasses classes = SymbolClasses.of(List.of(regex), Character.MAX_CODE_POINT + 1, BOUNDS);
        assertThat(classes.count()).isEqualTo(3);
        assertThat(classes.classOf(Character.MAX_CODE_POINT))
                .isEqualTo(classes.classOf('a'))
                .isNotEqualTo(classes.classOf('"'));
    }

    @Test
    void aDeepTreeNeedsNoCallStack() {
        Regex regex = A;
        for (int depth = 0; depth < 50_000; depth++) {
            regex = Regex.sequence(List.of(regex, B));
        }
        assertThat(Thompson.construct(List.of(regex), classes(regex), BOUNDS).states())
                .isEqualTo(50_002);
        assertThat(Followpos.construct(regex, classes(regex), BOUNDS).dfa().states())
                .isEqualTo(50_002);
    }

    @Test
    void refusesBeforeExpanding() {
        Regex huge = A.repeat(0, Integer.MAX_VALUE).repeat(2, Integer.MAX_VALUE).repeat(2, Integer.MAX_VALUE);
        assertThatThrownBy(() -> Thompson.construct(List.of(huge), classes(huge), BOUNDS))
                .isInstanceOf(BudgetExceededException.class);
        assertThatThrownBy(() -> Followpos.construct(huge, classes(huge), BOUNDS))
                .isInstanceOf(BudgetExceededException.class);
    }

    private static Sample sample(Random random, int depth) {
        int kind = depth == 0 ? 0 : random.nextInt(7);
        if (kind == 0) {
            int first = random.nextInt(2);
            int last = random.nextBoolean() ? first : first + random.nextInt(LETTERS - first);
            boolean negated = random.nextInt(4) == 0;
            SymbolSet set = SymbolSet.range(first, last);
            return new Sample(
                    Regex.of(negated ? set.complement() : set),
                    (negated ? "[^" : "[") + letter(first) + "-" + letter(last) + "]");
        }
        if (kind <= 2) {
            Sample body = sample(random, depth - 1);
            int min = random.nextInt(3);
            int max = random.nextBoolean() ? Regex.UNBOUNDED : min + random.nextInt(3);
            // Java ends a loop at an empty round even below its least count, so those rounds are written out.
            String group = "(?:" + body.java() + ")";
            String rest = max == Regex.UNBOUNDED ? "*" : "{0," + (max - min) + "}";
            return new Sample(body.tree().repeat(min, max), group.repeat(min + 1) + rest);
        }
        boolean choice = kind <= 4;
        List<Sample> parts = Stream.generate(() -> sample(random, depth - 1))
                .limit(random.nextInt(choice ? 1 : 0, 4))
                .toList();
        List<Regex> trees = parts.stream().map(Sample::tree).toList();
        return new Sample(
                choice ? Regex.choice(trees) : Regex.sequence(trees),
                parts.stream().map(Sample::java).collect(Collectors.joining(choice ? "|" : "", "(?:", ")")));
    }

    private static String letter(int symbol) {
        return Character.toString('a' + symbol);
    }

    private static boolean simulates(Nfa nfa, int[] word) {
        NfaSimulation simulation = new NfaSimulation(nfa, Thompson.START);
        Arrays.stream(word).forEach(simulation::step);
        return Arrays.binarySearch(simulation.active(), Thompson.accepting(0)) >= 0;
    }

    private static boolean accepts(Acceptor acceptor, int[] word) {
        int state = 0;
        for (int index = 0; index < word.length && state != Dfa.NONE; index++) {
            state = acceptor.dfa().next(state, word[index]);
        }
        return state != Dfa.NONE && acceptor.accepting().get(state);
    }

    private static List<Object> table(Acceptor acceptor) {
        Dfa dfa = acceptor.dfa();
        List<Object> table = new ArrayList<>(List.of(acceptor.accepting()));
        for (int state = 0; state < dfa.states(); state++) {
            for (int edge = dfa.firstEdge(state); edge < dfa.endEdge(state); edge++) {
                table.add(List.of(state, dfa.symbol(edge), dfa.target(edge)));
            }
        }
        return table;
    }
}
