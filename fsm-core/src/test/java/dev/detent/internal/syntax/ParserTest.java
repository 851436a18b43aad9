package dev.detent.internal.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.detent.Limit;
import dev.detent.internal.diagnostic.Limits;
import java.util.List;
import org.junit.jupiter.api.Test;

class ParserTest {
    private static final CompiledGrammar ARITHMETIC = CompiledGrammar.of(TablesTest.ARITHMETIC);

    private static String rejection(String text) {
        SyntaxException mistake =
                catchThrowableOfType(SyntaxException.class, () -> ARITHMETIC.parse(text, new Brackets()));
        return mistake.offset() + "+" + mistake.length() + " " + mistake.getMessage();
    }

    @Test
    void followsPrecedenceAndAssociativity() {
        assertThat(ARITHMETIC.parse("1 + 2.5*(3) + 4", new Brackets())).isEqualTo("[[1 + [2.5 * [( 3 )]]] + 4]");
    }

    @Test
    void reducesEmptyAlternatives() {
        CompiledGrammar lists =
                CompiledGrammar.of(Grammar.builder().rule("L", "", "L x").build());
        assertThat(lists.parse("", new Brackets())).isEqualTo("[]");
        assertThat(lists.parse("xx", new Brackets())).isEqualTo("[[[] x] x]");
    }

    @Test
    void saysExactlyWhatCouldComeNextAndWhere() {
        assertThat(rejection("(1 22")).isEqualTo("3+2 expected ')', '*' or '+', but found '22'");
        assertThat(rejection("1 )")).isEqualTo("2+1 expected '*', '+' or the end, but found ')'");
        assertThat(rejection("(1")).isEqualTo("2+0 expected ')', '*' or '+', but found the end");
        assertThat(rejection("1 + 😀")).isEqualTo("4+2 expected '(' or num, but found '😀'");
    }

    @Test
    void nestsDeeperThanTheCallStackCould() {
        int depth = 100_000;
        int tokens = ARITHMETIC.parse("(".repeat(depth) + "1" + ")".repeat(depth), new Reducer<Integer>() {
            @Override
            public Integer token(Token token) {
                return 1;
            }

            @Override
            public Integer reduce(Production production, List<Integer> children) {
                return children.stream().mapToInt(Integer::intValue).sum();
            }
        });
        assertThat(tokens).isEqualTo(2 * depth + 1);
    }

    @Test
    void refusesAnExponentialTreeOfEmptyRules() {
        Grammar.Builder grammar = Grammar.builder();
        for (int level = 0; level < 50; level++) {
            grammar.rule("A" + level, "A" + (level + 1) + " A" + (level + 1));
        }
        CompiledGrammar language =
                CompiledGrammar.analyze(grammar.rule("A50", "").build(), Limits.DEFAULT.with(Limit.WORK, 100_000));
        assertThatThrownBy(() -> language.parse("", new Brackets())).isInstanceOf(TooLargeException.class);
    }
}
