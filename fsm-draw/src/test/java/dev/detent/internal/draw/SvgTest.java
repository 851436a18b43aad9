package dev.detent.internal.draw;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.draw.Diagram;
import dev.detent.dsl.Workflows;
import dev.detent.model.WorkflowModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SvgTest {
    private static Svg svg(WorkflowModel model) {
        return Svg.parse(Format.SVG.draw(model));
    }

    static List<Path> workflows() throws IOException {
        List<Path> all = new ArrayList<>(List.of(Charts.PLAYER));
        try (Stream<Path> examples = Files.list(Path.of("../fsm-examples/workflows"))) {
            examples.filter(file -> file.toString().endsWith(".yaml")).sorted().forEach(all::add);
        }
        return all;
    }

    @ParameterizedTest
    @MethodSource("workflows")
    void nothingOverlapsOrIsCutOff(Path file) {
        assertThat(svg(Charts.of(file)).flaws()).isEmpty();
    }

    @Test
    void nothingOverlapsOrIsCutOffInRandomCharts() {
        for (int seed = 0; seed < 100; seed++) {
            Picture picture = RandomChart.picture(seed);

            assertThat(Svg.parse(SvgWriter.write(picture, ElkLayout.of(picture)))
                            .flaws())
                    .as("seed %d", seed)
                    .isEmpty();
        }
    }

    @Test
    void drawsNestedStatesInsideTheirParents() {
        Svg player = svg(Charts.of(Charts.PLAYER));

        assertThat(player.boxOf("On").holds(player.boxOf("Playing"))).isTrue();
        assertThat(player.boxOf("Playing").holds(player.boxOf("Sound"))).isTrue();
        assertThat(player.boxOf("Sound").holds(player.boxOf("Muted"))).isTrue();
        assertThat(player.boxOf("Sound").overlaps(player.boxOf("Screen"))).isFalse();
        assertThat(player.boxOf("On").overlaps(player.boxOf("Off"))).isFalse();
    }

    @Test
    void givesFinalAndAcceptingStatesASecondBorder() {
        assertThat(Stream.of("Off", "Broken", "Retired").map(svg(Charts.of(Charts.PLAYER))::bordersOf))
                .containsExactly(1L, 2L, 2L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"say \"hi\" 'there'", "<script>x</script>", "a & b &amp; c", "]]> <!--", "注文を確認", "مرحبا", "🚚"})
    void namesStayText(String name) {
        Svg svg = svg(Charts.naming(name));

        assertThat(svg.texts()).containsExactly("A", name, name);
        assertThat(svg.tags()).containsOnly("title", "g", "rect", "path", "text");
        assertThat(svg.flaws()).isEmpty();
    }

    @Test
    void showsAStandInForWhatXmlForbids() {
        // YAML refuses half of a surrogate pair, but the builder takes any string.
        var draft = Workflows.define("odd", String.class, String.class)
                .initial("A")
                .from("A")
                .on("go")
                .to("a\0\n\uFFFF\uD800b");

        assertThat(Svg.parse(Diagram.of(draft.compile()).svg()).texts()).contains("a␀␊\uFFFD\uFFFDb");
    }

    @ParameterizedTest
    @ValueSource(strings = {"word ", "W", "語", "e\u0301"})
    void wrapsLongTextAndLosesNone(String piece) {
        String name = piece.repeat(200).strip();

        Svg svg = svg(Charts.naming(name));

        assertThat(String.join("", svg.texts()).replace(" ", "")).isEqualTo(("A" + name + name).replace(" ", ""));
        assertThat(svg.texts()).allMatch(line -> line.length() < 70 && !line.startsWith("\u0301"));
        assertThat(svg.flaws()).isEmpty();
    }

    @Test
    void givesWideScriptsAtLeastAnEmForEachLetter() {
        Svg.Area box = svg(Charts.naming("注文を確認する주문")).boxOf("注文を確認する주문");

        assertThat(box.right() - box.left()).isGreaterThan(9 * Font.NAME.size + 2 * Heading.HORIZONTAL_PADDING);
    }

    @Test
    void isTheSameEveryTimeAndOnEveryThread() {
        WorkflowModel player = Charts.of(Charts.PLAYER);

        assertThat(IntStream.range(0, 16).parallel().mapToObj(i -> Format.SVG.draw(player)))
                .containsOnly(Format.SVG.draw(player));
    }

    @Test
    void laysOutUpToTheLimitAndRefusesPastIt() {
        assertThat(svg(Charts.of("states: " + Charts.names("s", 998))).texts()).contains("s997");
        assertThatThrownBy(() -> svg(Charts.of("states: " + Charts.names("s", 999))))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContainingAll("1,001 states and arrows", "at most 1,000", "DOT");
    }
}
