package dev.detent.internal.draw;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DotTest {
    private final String player = Format.DOT.draw(Charts.of(Charts.PLAYER));

    @Test
    void nestsClustersAndEndsEdgesAtTheirBorders() {
        assertThat(player)
                .containsSubsequence("\n  subgraph cluster_s1 {", "\n    subgraph cluster_s4 {", "\n    }", "\n  }")
                .contains(
                        "s1 -> s0 [label=\"power\", ltail=cluster_s1]", "s3 -> s4 [label=\"play\", lhead=cluster_s4]");
    }

    @Test
    void leadsAnArrowFromAFrameToItsChildOutsideTheFrame() {
        assertThat(player).containsPattern("s1 -> (via\\d+) \\[ltail=cluster_s1, arrowhead=none]\n  \\1 -> s3\n");
    }

    @Test
    void marksEndsAndUnreachableStates() {
        assertThat(player)
                .containsPattern("label=\"Broken\".*peripheries=2")
                .contains("label=\"Retired\\nunreachable\", style=\"rounded,filled,dashed\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            say "hi"      | say \\"hi\\"
            \\N \\        | \\\\N \\\\
            <b> &lt; 注文 | <b> &amp;lt; 注文
            """)
    void namesStayText(String name, String written) {
        assertThat(Format.DOT.draw(Charts.naming(name)))
                .contains("s1 [label=\"" + written + "\",", "s0 -> s1 [label=\"" + written + "\"]");
    }

    @Test
    void keepsEachStringShortEnoughForGraphviz() {
        assertThat(Format.DOT.draw(Charts.naming("i".repeat(40_000))).split("\""))
                .allMatch(between -> between.length() < 16_000);
    }
}
