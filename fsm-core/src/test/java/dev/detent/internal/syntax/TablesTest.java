package dev.detent.internal.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.Limit;
import dev.detent.internal.diagnostic.Limits;
import java.util.List;
import org.junit.jupiter.api.Test;

class TablesTest {
    static final Grammar ARITHMETIC = Grammar.builder()
            .define("digit", "[0-9]")
            .token("num", "{digit}+(\\.{digit}+)?")
            .skip("[ \\t\\n]+")
            .rule("E", "E + T", "T")
            .rule("T", "T * F", "F")
            .rule("F", "( E )", "num")
            .build();

    private static CompiledGrammar analyze(Grammar.Builder grammar) {
        return CompiledGrammar.analyze(grammar.build(), Limits.DEFAULT);
    }

    private static List<Integer> sizes(CompiledGrammar language) {
        return List.of(
                language.lr1States(),
                language.lalrStates(),
                language.conflicts().size());
    }

    @Test
    void arithmeticCompactsFrom22StatesTo12() {
        assertThat(sizes(CompiledGrammar.of(ARITHMETIC))).containsExactly(22, 12, 0);
    }

    @Test
    void twoListsCompactFrom10StatesTo7() {
        assertThat(sizes(analyze(Grammar.builder().rule("S", "C C").rule("C", "c C", "d"))))
                .containsExactly(10, 7, 0);
    }

    @Test
    void assignmentsAreLalrThoughNotSlr() {
        CompiledGrammar language = analyze(
                Grammar.builder().rule("S", "L = R", "R").rule("L", "* R", "id").rule("R", "L"));
        assertThat(sizes(language)).containsExactly(14, 10, 0);
    }

    @Test
    void marksConflictsThatOnlyTheMergeBringsIn() {
        CompiledGrammar language = analyze(Grammar.builder()
                .rule("S", "a A d", "b B d", "a B e", "b A e")
                .rule("A", "c")
                .rule("B", "c"));
        assertThat(sizes(language)).containsExactly(14, 13, 2);
        assertThat(language.conflicts()).extracting(ParserConflict::terminal).containsExactly("d", "e");
        assertThat(language.conflicts()).allSatisfy(conflict -> {
            assertThat(conflict.kind()).isEqualTo("reduce/reduce");
            assertThat(conflict.fromMerge()).isTrue();
            assertThat(conflict.choices()).containsExactly("reduce by A: c", "reduce by B: c");
        });
    }

    @Test
    void doesNotBlameTheMergeForAnAmbiguity() {
        assertThat(analyze(Grammar.builder().rule("S", "A", "B").rule("A", "c").rule("B", "c"))
                        .conflicts())
                .extracting(ParserConflict::toString)
                .containsExactly("reduce/reduce conflict on the end (reduce by A: c; reduce by B: c)");
    }

    @Test
    void aBuiltInGrammarMayHaveNoConflict() {
        assertThatThrownBy(() -> CompiledGrammar.of(
                        Grammar.builder().rule("E", "E + E", "x").build()))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("shift/reduce conflict on '+' (shift in E: E + E; reduce by E: E + E)");
    }

    @Test
    void aRuleThatIsItselfConflictsWithAccepting() {
        CompiledGrammar language = analyze(Grammar.builder().rule("S", "S", "x"));
        assertThat(language.conflicts())
                .singleElement()
                .extracting(ParserConflict::choices)
                .isEqualTo(List.of("reduce by $accept: S", "reduce by S: S"));
        assertThatThrownBy(() -> language.parse("x", new Brackets())).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void findsRulesThatNoTextMatches() {
        Grammar grammar = Grammar.builder()
                .rule("S", "A", "x")
                .rule("A", "a B")
                .rule("B", "A S")
                .build();
        assertThat(grammar.unproductiveRules()).containsExactly("A", "B");
        assertThatThrownBy(() -> CompiledGrammar.of(grammar)).hasMessage("no text matches 'A' and 'B'");
    }

    @Test
    void theLimitOnStatesCountsCanonicalOnes() {
        assertThat(CompiledGrammar.analyze(ARITHMETIC, Limits.DEFAULT.with(Limit.STATES, 22))
                        .lr1States())
                .isEqualTo(22);
        assertThatThrownBy(() -> CompiledGrammar.analyze(ARITHMETIC, Limits.DEFAULT.with(Limit.STATES, 21)))
                .isInstanceOf(TooLargeException.class)
                .hasMessage("the LR(1) table needs more than 21 states");
    }
}
