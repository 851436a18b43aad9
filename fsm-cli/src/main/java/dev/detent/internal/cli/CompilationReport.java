package dev.detent.internal.cli;

import static java.util.stream.Collectors.joining;

import dev.detent.Minimization;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.table.Table;
import java.util.List;

/** Describes what each stage of compilation did, with one line for each stage. */
final class CompilationReport {
    private CompilationReport() {}

    static List<String> of(Compilation compilation) {
        Definition definition = compilation.definition();
        Minimization sizes = compilation.minimization();
        Table table = compilation.table();
        String groups = sizes.redundant().stream().map(MessageText::list).collect(joining("; "));
        long edges = table.rows().stream().mapToLong(row -> row.edges().size()).sum();
        boolean couldMerge =
                !groups.isEmpty() || (definition.nondeterministic() && sizes.minimal() < sizes.deterministic());
        return List.of(
                table.name() + ", version " + table.version(),
                stage(
                        "read",
                        (definition.pattern() == null ? "" : "a pattern, written out as ")
                                + MessageText.count(table.states().size(), "state") + ", "
                                + MessageText.count(table.events().size(), "event") + ", "
                                + MessageText.count(definition.transitions().size(), "transition")),
                stage(
                        "flatten",
                        MessageText.count(compilation.edgeCount(), "edge")
                                + ", one for each configuration, trigger and guard"),
                stage(
                        "determinize",
                        MessageText.count(sizes.deterministic(), "configuration") + " at rest can be reached"
                                + (definition.nondeterministic() ? ", each a set of states" : "")),
                stage(
                        "minimize",
                        sizes.minimal() + " can be told apart" + (groups.isEmpty() ? "" : "; redundant: " + groups)),
                stage(
                        "table",
                        MessageText.count(table.rows().size(), "row") + ", " + MessageText.count(edges, "edge")
                                + (couldMerge && !definition.minimize() ? "; 'minimize: true' would merge rows" : "")));
    }

    static String stage(String name, String result) {
        return "  " + ColumnLayout.pad(name, 13) + result;
    }
}
