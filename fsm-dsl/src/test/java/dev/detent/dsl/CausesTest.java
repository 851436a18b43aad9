package dev.detent.dsl;

import static dev.detent.dsl.Yamls.only;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.detent.Diagnostic;
import dev.detent.Outcome;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A message names the cause of a mistake, and not something that merely follows from it. */
class CausesTest {
    private static final String FIELDS = """
            states: {A: {accepting: true}}
            data: {n: int, s: string}
            events: {go: {by: string}}
            """;

    public record Account(long limit) {}

    private static Diagnostic onlyWithContext(String yaml) {
        List<Diagnostic> found =
                Workflows.parse("context: {limit: int}\n" + yaml, Account.class).check();
        assertThat(found).hasSize(1);
        return found.get(0);
    }

    static Stream<Arguments> aValueThatDoesNotFitIsToldWhy() {
        return Stream.of(
                arguments("list", List.of("a", 2), "'x' must be a list of strings, but its item 2 is the number 2"),
                arguments("list", List.of(true), "'x' must be a list of strings, but its item 1 is the boolean true"),
                arguments("list", Arrays.asList("a", null), "'x' must be a list of strings, but its item 2 is null"),
                arguments("list", List.of(List.of("a")), "'x' must be a list of strings, but its item 1 is a list"),
                arguments("string", 5, "'x' must be a string, but is the number 5"),
                arguments("int", BigInteger.TWO.pow(63), "'x' must be an int, but '9223372036854775808' does not fit"),
                arguments("decimal", new BigDecimal("1E+2000"), "'1E+2000' has more than 1,000 digits"));
    }

    @ParameterizedTest
    @MethodSource
    void aValueThatDoesNotFitIsToldWhy(String type, Object value, String reason) {
        var instance = Yamls.compile("{states: A, events: {e: {x: " + type + "}}, transitions: {from: A, on: e}}")
                .start();

        assertThat(instance.fire("e", Map.of("x", value)))
                .isInstanceOfSatisfying(
                        Outcome.Refused.class,
                        refused -> assertThat(refused.reason()).contains(reason));
    }

    @Test
    void aListWithinAListOfNamesIsNamedAsTheItem() {
        assertThat(only("states: {A: {final: true, tags: [a, [b]]}}").message())
                .isEqualTo("an item of 'tags' must be a name, but is a list");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            floor(n) > 1 => there is no function 'floor' => 'size', 'active', 'has'
            s.trim() == s => there is no function 'trim' => 'size', 'active', 'has'
            s.contains(s) => there is no function 'contains' => 'size', 'active', 'has'
            g(n) => there is no function 'g' => a Java guard takes no arguments
            sise(s) > 1 => there is no function 'sise' => did you mean 'size'?
            size(s, s) > 1 => size() takes one argument, but is given 2 => one string or list
            s.size(s) > 1 => size() takes one argument, but is given 2 => one string or list
            """)
    void aWrongCallIsToldWhatIsWrong(String guard, String message, String help) {
        Diagnostic found = only(FIELDS + "transitions: {from: A, on: go, if: '" + guard + "'}");

        assertThat(found.message()).isEqualTo(message);
        assertThat(found.help()).contains(help);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            context.limit > 1 => 'given' cannot read the context field 'limit'
            n > 0 && limit > 1 => 'given' cannot read the context field 'limit'
            context.other > 1 => 'given' cannot read the context field 'other'
            event.by == s => 'given' cannot read the event field 'by'
            by == s => 'given' cannot read the event field 'by'
            """)
    void givenIsToldThatItReadsOnlyData(String given, String message) {
        Diagnostic found = onlyWithContext(
                FIELDS + "transitions: {from: A, on: go}\nrules: {r: {must: go*, given: '" + given + "'}}");

        assertThat(found.message()).isEqualTo(message);
        assertThat(found.help()).contains("starting data").doesNotContain("declare it");
    }
}
