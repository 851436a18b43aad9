package dev.detent.internal.diagnostic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DiagnosticRendererTest {
    private static String render(String text, int column, int length, Trace trace) {
        SourceSpan place = new SourceSpan(SourceText.ofFile("my order.yaml", text, Limits.DEFAULT), 1, column, length);
        return new Finding(
                        DiagnosticCode.DEAD_END, DiagnosticCode.DEAD_END.severity(), place, "stuck", "move on", trace)
                .toString();
    }

    @Test
    void showsTheLineTheRunAndACommandThatAShellTakesAsText() {
        Trace trace = new Trace(
                List.of("pay", "$(it's)", "-x"), "A --pay--> B", Map.of(), Map.of("inStock", false), Map.of(), true);

        assertThat(render("  Stuck:", 3, 5, trace)).isEqualTo("""
                warning[dead-end]: stuck
                 --> my order.yaml:1:3
                  |
                1 |   Stuck:
                  |   ^^^^^
                  = help: move on
                  = shortest run: A --pay--> B
                  = replay it: fsm run --guard inStock=false -- 'my order.yaml' pay '$(it'\\''s)' -x""");
    }

    @Test
    void linesTheMarkUpUnderWideLetters() {
        assertThat(render("[注文, 支払]", 6, 2, Trace.NONE)).contains("1 | [注文, 支払]\n  |        ^^^^\n");
    }

    @Test
    void cutsALongLineToAWindowRoundTheMark() {
        String rendered = render("x".repeat(5_000) + "HERE" + "y".repeat(5_000), 5_001, 4, Trace.NONE);

        List<String> lines = rendered.lines().toList();
        assertThat(rendered.length()).isLessThan(400);
        assertThat(lines.get(4).indexOf("^^^^")).isEqualTo(lines.get(3).indexOf("HERE"));
    }

    @Test
    void neverPrintsAControlCharacter() {
        assertThat(render("a\033[2Jb", 1, 1, Trace.NONE)).doesNotContain("\033").contains("a␛[2Jb");
    }
}
