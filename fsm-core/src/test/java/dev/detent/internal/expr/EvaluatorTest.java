package dev.detent.internal.expr;

import static dev.detent.internal.expr.Expressions.field;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EvaluatorTest {
    private final Expressions expressions = new Expressions(
            List.of(field("n", Type.INT), field("d", Type.DECIMAL), field("s", Type.STRING), field("l", Type.LIST)));
    private final Map<String, Object> values = Map.of("n", 7, "d", 0.1, "s", "é😀", "l", List.of("a", "b"));

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            0.1 + 0.2 == 0.3 => BOOL => true
            d + 0.2 == 0.30 => BOOL => true
            d * 3 in [1, 0.300] => BOOL => true
            n == 7.0 && n < 7.5 && -d < 0 => BOOL => true
            n / 2 => INT => 3
            -n % 4 => INT => -3
            n / 2.0 => DECIMAL => 3.5
            n / d => DECIMAL => 70
            1 / (d * 30) => DECIMAL => 0.3333333333333333333333333333333333
            n > 5 ? 1 : d => DECIMAL => 1
            -9223372036854775808 + n - 7 => INT => -9223372036854775808
            size(s) + l.size() => INT => 4
            s + '\\u0021\\'' => STRING => é😀!'
            l + [s, "c"] => LIST => [a, b, é😀, c]
            "a" in l && !("c" in l) && l == ["a", "b"] && !(n in []) => BOOL => true
            n == 0 && 1 / 0 > 1 => BOOL => false
            9223372036854775807 + n => INT => fails
            -9223372036854775808 / (6 - n) => INT => fails
            n % (n - 7) => INT => fails
            d / (n - 7) => DECIMAL => fails
            n * 10e-1000 * 1.00 > 0 => BOOL => true
            1e999 * n * 10 => DECIMAL => fails
            """)
    void gives(String text, Type type, String expected) {
        assertThat(expressions.run(expressions.compile(text, type), values)).hasToString(expected);
    }

    @Test
    void aLongChainOfConditionsNeedsNoDeepStack() {
        String chain =
                IntStream.range(0, 20_000).mapToObj(i -> "n == " + (20_000 - i)).collect(joining(" || "));

        assertThat(expressions.run(expressions.compile(chain, Type.BOOL), values))
                .isEqualTo(true);
    }
}
