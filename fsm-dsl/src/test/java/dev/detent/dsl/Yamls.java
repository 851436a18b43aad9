package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Diagnostic;
import dev.detent.Workflow;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.table.Table;
import java.util.List;
import java.util.stream.Stream;

/** Compiles YAML with every guard true and every action idle, as the command does. */
final class Yamls {
    private Yamls() {}

    static WorkflowDraft<String, String, Void> draft(String yaml) {
        WorkflowDraft<String, String, Void> draft = Workflows.parse(yaml);
        Stream.of("g", "h").forEach(name -> draft.guard(name, call -> true));
        Stream.of("x", "y").forEach(name -> draft.action(name, call -> {}));
        return draft;
    }

    static Workflow<String, String, Void> compile(String yaml) {
        return draft(yaml).compile();
    }

    /** Each finding as {@code code line:column}. */
    static List<String> findings(String yaml) {
        return summaries(draft(yaml).check());
    }

    static List<String> summaries(List<Diagnostic> diagnostics) {
        return diagnostics.stream()
                .map(found -> found.code() + " " + found.line() + ":" + found.column())
                .toList();
    }

    static Diagnostic only(String yaml) {
        List<Diagnostic> diagnostics = draft(yaml).check();
        assertThat(diagnostics).hasSize(1);
        return diagnostics.get(0);
    }

    static Table table(Workflow<?, ?, ?> workflow) {
        return ((CompiledWorkflow<?, ?, ?>) workflow).linked().table();
    }
}
