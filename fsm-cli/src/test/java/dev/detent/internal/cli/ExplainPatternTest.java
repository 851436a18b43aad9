package dev.detent.internal.cli;

import static dev.detent.internal.cli.Invocation.example;
import static dev.detent.internal.cli.Invocation.fsm;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ExplainPatternTest {
    @Test
    void showsEachStageAndTheTable() {
        assertThat(fsm("explain", "--pattern", "(a|b)* a b b")).isEqualTo(new Invocation(0, """
                (a|b)* a b b
                  read         2 events, in 2 groups that the pattern tells apart
                  thompson     11 states in the NFA
                  subset       5 states in the DFA made from that NFA
                  followpos    4 states in the DFA made straight from the pattern
                  minimal      4 states, 8 edges

                State          On  To
                0 (initial)    a   1
                               b   0
                1              a   1
                               b   2
                2              a   1
                               b   3
                3 (accepting)  a   1
                               b   0
                """, ""));
    }

    @Test
    void givesTheSizesAsJson() {
        assertThat(fsm("explain", "--json", "--pattern", "(a|b)* a b b").lines())
                .containsExactly("{\"thompson\":11,\"subset\":5,\"followpos\":4,\"minimal\":4}");
    }

    @Test
    void refusesAnExponentialPattern() {
        Invocation call = fsm("explain", "--pattern", "(a|b)* a (a|b){40}");
        assertThat(call.status()).isEqualTo(1);
        assertThat(call.err()).startsWith("error[too-large]").contains("--limit");
    }

    @Test
    void pointsAtAMistake() {
        assertThat(fsm("explain", "--pattern", "a | | b").err())
                .startsWith("error[syntax]")
                .contains("--pattern:1:5");
    }

    @Test
    void takesEitherAFileOrAPattern() {
        assertThat(fsm("explain")).isEqualTo(new Invocation(2, "", "fsm: give a FILE or --pattern\n"));
        assertThat(fsm("explain", example("abb"), "--pattern", "a"))
                .isEqualTo(new Invocation(2, "", "fsm: give a FILE or --pattern, not both\n"));
    }
}
