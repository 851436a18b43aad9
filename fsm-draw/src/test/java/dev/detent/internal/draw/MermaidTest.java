package dev.detent.internal.draw;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MermaidTest {
    private final String player = Format.MERMAID.draw(Charts.of(Charts.PLAYER));

    @Test
    void nestsStatesAndDividesRegions() {
        assertThat(player).contains("""
                    state "Playing" as s4 {
                      state "Sound" as s5 {
                        [*] --> s6
                        state "Loud" as s6
                        state "Muted" as s7
                      }
                      --
                      state "Screen" as s8 {
                """);
    }

    @Test
    void putsWhatAFrameDoesInANote() {
        assertThat(player).contains("note right of s1 : entry / powerUp<br>exit / save, emit stopped\n");
    }

    @Test
    void marksEndsAndUnreachableStates() {
        assertThat(player)
                .contains(
                        "s13 --> [*]", "state \"Retired<br>accepting<br>unreachable\" as s12", "class s12 unreachable");
    }

    @Test
    void leadsAnArrowFromAFrameToItsChildThroughAPoint() {
        assertThat(player).containsPattern("s1 --> (via\\d+) : stop \\(internal\\)\n  \\1 --> s3\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            payment_due, 注文 | payment_due, 注文
            say "hi"         | say #34;hi#34;
            <b> & c          | #60;b> #38; c
            a: b; #35; %%    | a#58; b#59; #35;35#59; #37;#37;
            direction LR     | direction#32;LR
            [[fork]] [*]     | [#91;fork]] [#42;]
            _a_ `b` [c](d)   | #95;a#95; #96;b#96; [c]#40;d)
            1. a --> {b}     | 1#46; a -#45;#62; #123;b#125;
            """)
    void namesStayText(String name, String written) {
        assertThat(Format.MERMAID.draw(Charts.naming(name)))
                .contains("state \"" + written + "\" as s1\n", "s0 --> s1 : " + written + "\n");
    }
}
