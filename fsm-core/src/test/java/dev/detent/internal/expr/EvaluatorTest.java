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
    private final Expressions expressions = new Expressions(List.of(
            field("n", Type.INT),
            field("d", Type.DECIMAL),
            field("s", Type.STRING),
            field("l", Type.listOf(Type.STRING)),
            field("t", Type.TIMESTAMP),
            Field.computed("o", Type.INT, true, false)));
    private final Map<String, Object> values =
            Map.of("n", 7, "d", 0.1, "s", "é😀", "l", List.of("a", "b"), "t", "2024-01-31T10:00:00Z");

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
            round(2.675, 2) => DECIMAL => 2.68
            round(-2.5, 0) => DECIMAL => -3
            round(n, 2) => DECIMAL => 7.00
            round(d, n - 8) => DECIMAL => fails
            sum([d, 0.2, n]) => DECIMAL => 7.3
            sum([n].filter(x, x > 7)) => INT => 0
            sum([9223372036854775807, n]) => INT => fails
            max(n, 2.5, d) => DECIMAL => 7
            min(l) => STRING => a
            min(l.filter(x, x == "")) => STRING => fails
            l[n - 6] => STRING => b
            l[n - 5] => STRING => fails
            l[6 - n] => STRING => fails
            l + l - ["a"] => LIST => [b, b]
            [1.0, d] - [1] == [0.10] => BOOL => true
            [{a: n}] == [{a: 7.0}] && {a: 7} in [{a: n}] => BOOL => true
            l.map(n, n + s) => LIST => [aé😀, bé😀]
            l.all(x, l.exists(y, x != y)) => BOOL => true
            [n, 0].exists(x, 7 / x == 1) => BOOL => true
            [0, n].exists(x, 7 / x == 1) => BOOL => fails
            has(o) ? o : n => INT => 7
            o + 1 => INT => fails
            has({a: o}.a) || !has({a: o, b: n}.a) && {a: o, b: n}.b == 7 => BOOL => true
            t + duration("1mo") => TIMESTAMP => 2024-02-29T10:00:00Z
            t - duration("1y2mo1d") => TIMESTAMP => 2022-11-29T10:00:00Z
            t + duration("2w") * 2 => TIMESTAMP => 2024-02-28T10:00:00Z
            timestamp("2024-01-31 12:30:00 +01:00") - t => DURATION => PT1H30M
            -duration("1d") / n => DURATION => PT-3H-25M-42.857142857S
            sum([t - t, duration("P1D")]) => DURATION => PT24H
            t + duration("36500d") * 90 => TIMESTAMP => fails
            duration("36500d") * n * n * n => DURATION => fails
            """)
    void gives(String text, Type.Kind kind, String expected) {
        Type type = kind == Type.Kind.LIST ? Type.listOf(Type.STRING) : Type.of(kind);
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
