package dev.detent.internal.cli;

import static dev.detent.internal.cli.Invocation.example;
import static dev.detent.internal.cli.Invocation.fsm;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PatternTraceTest {
    private static Invocation trace(String pattern, String... events) {
        return fsm(Stream.concat(Stream.of("explain", "--pattern", pattern), Stream.of(events))
                .toArray());
    }

    @Test
    void marksTheLivePlacesAfterEachEvent() {
        assertThat(trace("(a|b)* a b b", "a", "b", "b")).isEqualTo(new Invocation(0, """
                       (a|b)* a b b
                start   ^ ^   ^
                1 a     ^ ^   ^ ^
                2 b     ^ ^   ^   ^
                3 b     ^ ^   ^      match

                The sequence matches.
                """, ""));
    }

    @Test
    void saysWhatCanFollowAnIncompletePrefix() {
        assertThat(trace("a{2} [b c]", "a", "a")).isEqualTo(new Invocation(1, """
                       a{2} [b c]
                start  ^
                1 a    ^
                2 a         ^^^^^

                The sequence is an incomplete prefix of a match.
                What can come next: 'b' and 'c'.
                """, ""));
    }

    @Test
    void stopsAtAnEventAfterTheEndOfThePattern() {
        assertThat(trace("a", "a", "a", "b")).isEqualTo(new Invocation(1, """
                       a
                start  ^
                1 a       match

                The sequence stops matching at event 2, 'a'.
                No event could have come there, as the pattern had ended.
                """, ""));
        assertThat(trace("a{0}", "a").lines()).startsWith("       a{0}", "start        match");
    }

    @Test
    void matchesUnnamedEventsWithADotOrANegatedSet() {
        assertThat(trace(". [^a]", "x", "y").status()).isZero();
        assertThat(trace(". [^a]", "x", "a").lines()).endsWith("What could have come there: any event but 'a'.");
        assertThat(trace("a .", "a").lines()).endsWith("What can come next: any event.");
        assertThat(trace("a", "x").lines()).endsWith("What could have come there: 'a'.");
    }

    @Test
    void alignsCaretsUnderWideAndQuotedNames() {
        assertThat(trace("注文\t'pay now' 🚚 オーダー x", "注文", "pay now", "🚚", "オーダー")
                        .lines())
                .startsWith(
                        "            注文 'pay now' 🚚 オーダー x",
                        "start       ^^^^",
                        "1 注文           ^^^^^^^^^",
                        "2 pay now                  ^^",
                        "3 🚚                          ^^^^^^^^",
                        "4 オーダー                             ^");
    }

    @Test
    void showsTheLinesThatHaveLivePlaces() {
        assertThat(trace("a\r\n\n  b*\nc", "a", "c").out()).isEqualTo("""
                       1 | a
                start    | ^
                       3 |   b*
                1 a      |   ^
                       4 | c
                         | ^
                2 c      |       match

                The sequence matches.
                """);
    }

    @Test
    void wrapsAWidePatternAndCountsThePlacesThatItLeavesOut() {
        assertThat(trace("abcd? ".repeat(100) + "z", "z").lines())
                .allMatch(line -> line.length() <= 90)
                .contains("       ... and 5 more live places");
    }

    @Test
    void repeatsThePatternInALongTrace() {
        assertThat(trace("a*", nCopies(45, "a").toArray(String[]::new)).lines())
                .filteredOn("       a*"::equals)
                .hasSize(3);
    }

    @Test
    void givesALongEventARowOfItsOwn() {
        String event = "e".repeat(40);
        assertThat(trace(". b", event).lines()).startsWith("       . b", "start  ^", "1 " + event, "         ^");
    }

    @Test
    void tracesAPatternWhoseDfaIsTooLarge() {
        assertThat(trace("(a|b)* a (a|b){40}", nCopies(41, "a").toArray(String[]::new))
                        .status())
                .isZero();
        assertThat(trace("(a|b)* a (a|b){40}", nCopies(40, "a").toArray(String[]::new))
                        .out())
                .contains("incomplete prefix");
    }

    @Test
    void reportsAPatternThatIsWrongOrWhoseNfaIsTooLarge() {
        assertThat(trace("a | | b", "a").err()).startsWith("error[syntax]");
        assertThat(trace("a{1000}{1000}", "a").err()).startsWith("error[too-large]");
        Invocation call = trace("[a b c]{9} a b", "--limit", "transitions=20", "a");
        assertThat(call.err()).startsWith("error[too-large]");
        assertThat(call.status()).isEqualTo(1);
    }

    @Test
    void takesEventsAsTheyAreTyped() {
        assertThat(trace("a//b/ -x", "--", "a//b/", "-x").status()).isZero();
        String path = example("abb").toString();
        assertThat(trace("'" + path + "'", path).status()).isZero();
    }

    @Test
    void givesEachStepAndTheResultAsJson() {
        assertThat(trace("a\n 'b c'?", "--json", "a", "x")).isEqualTo(new Invocation(1, """
                {"step":0,"event":null,"live":[{"line":1,"column":1,"text":"a"}],"accepting":false}
                {"step":1,"event":"a","live":[{"line":2,"column":2,"text":"'b c'"}],"accepting":true}
                {"result":"stopped","read":1,"refused":"x","expected":["b c"],"expectsUnnamed":false}
                """, ""));
    }
}
