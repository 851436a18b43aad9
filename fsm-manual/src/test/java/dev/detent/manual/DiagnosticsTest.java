package dev.detent.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Diagnostic;
import dev.detent.dsl.Workflows;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.manual.Page.Snippet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Under each code's heading stands a diff: from a workflow with that finding, to one with none. */
class DiagnosticsTest {
    static Stream<Snippet> examples() {
        return Page.read(Page.ROOT.resolve("docs/diagnostics.md")).snippets("diff");
    }

    @Test
    void everyCodeHasAnExample() {
        assertThat(examples().map(Snippet::heading))
                .containsExactlyInAnyOrderElementsOf(Stream.of(DiagnosticCode.values())
                        .map(DiagnosticCode::text)
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("examples")
    void anExampleGivesItsCodeAndItsFixRemovesIt(Snippet diff) {
        assertThat(checkWithout("+", diff)).extracting(Diagnostic::code).containsExactly(diff.heading());
        assertThat(checkWithout("-", diff)).isEmpty();
    }

    private static List<Diagnostic> checkWithout(String mark, Snippet diff) {
        String yaml = diff.text()
                .lines()
                .filter(line -> !line.startsWith(mark))
                .map(line -> line.substring(1))
                .collect(joining("\n"));
        var draft = Workflows.parse(yaml);
        for (String action : List.of("refund", "chargeCard")) {
            if (diff.text().contains(action)) {
                draft.action(action, call -> {});
            }
        }
        Stream.of("charge", "reverse")
                .filter(task -> yaml.matches("(?s).*(task|run|undo): " + task + "\\b.*"))
                .forEach(task -> draft.task(task, attempt -> null));
        return draft.check();
    }
}
