package dev.detent.internal.cli;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.stream.Collectors.joining;

import dev.detent.internal.compile.Compilation;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.verify.diff.Difference;
import dev.detent.internal.verify.diff.MigrationAnalysis;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "diff",
        description = "Report whether two workflows are equivalent, and what happens to the old one's instances.",
        footerHeading = Fsm.EXAMPLES,
        footer = {
            "  fsm diff order.yaml order-v2.yaml",
            "  fsm diff order.yaml order-v2.yaml --db jdbc:sqlite:orders.db"
        })
final class DiffCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "OLD", description = "The old version of the workflow.")
    Path oldFile = Path.of("");

    @Parameters(index = "1", paramLabel = "NEW", description = "The new version of the workflow.")
    Path newFile = Path.of("");

    @CommandLine.Option(
            names = "--db",
            paramLabel = "URL",
            description = "Count the instances affected. " + StoreReader.URL_HELP)
    @Nullable
    String url;

    @Mixin
    CommonOptions options = new CommonOptions();

    private final Terminal terminal;

    DiffCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Limits limits = options.limits();
        List<WorkflowFile> files = List.of(WorkflowFile.load(oldFile, limits), WorkflowFile.load(newFile, limits));
        List<Compilation> both = files.stream()
                .flatMap(file -> file.compiledOrReported(terminal).stream())
                .toList();
        if (both.size() < files.size()) {
            return Fsm.FINDING;
        }
        Difference difference = Difference.between(both.get(0), both.get(1), limits);
        MigrationAnalysis migration = MigrationAnalysis.of(both.get(0), both.get(1));
        Optional<MigrationDryRun> dryRun = Optional.ofNullable(url)
                .map(given -> MigrationDryRun.run(given, both.get(0).table().name(), both.get(1)));
        if (options.json) {
            JsonObject line = json(difference, migration);
            dryRun.ifPresent(counts -> counts.addTo(line));
            terminal.printJson(line);
        } else {
            print(difference);
            print(migration);
            dryRun.ifPresent(counts -> counts.print(terminal));
        }
        migration.remarks(difference).forEach(obstacle -> terminal.printNotice("fsm: " + obstacle));
        boolean safe = migration.isSafe()
                && migration.hiddenLosses(difference).isEmpty()
                && (migration.otherName().isEmpty() || files.stream().allMatch(DiffCommand::isNamedAfterItsFile))
                && dryRun.filter(MigrationDryRun::strandsAny).isEmpty();
        return difference.equivalent() && safe ? Fsm.OK : Fsm.FINDING;
    }

    /**
     * Returns whether the workflow has the name of its file. A difference between two such names is not a finding: two
     * versions need two files to be compared, but are deployed under one name, which the command cannot know.
     */
    private static boolean isNamedAfterItsFile(WorkflowFile file) {
        return String.valueOf(file.path().getFileName())
                .replaceFirst("\\.[^.]*$", "")
                .equals(file.definition().orElseThrow().name().text());
    }

    private static JsonObject json(Difference difference, MigrationAnalysis migration) {
        Map<String, String> renamed = new LinkedHashMap<>(migration.successors());
        renamed.entrySet().removeIf(state -> state.getKey().equals(state.getValue()));
        Trace run = difference.run().orElse(Trace.NONE);
        return new JsonObject()
                .with("equivalent", difference.equivalent())
                .with("trace", run.steps())
                .with("stranded", migration.stranded())
                .with("decided", difference.decided())
                .with("difference", difference.summary())
                .withValuesOf(run)
                .with(
                        "kept",
                        migration.successors().keySet().stream()
                                .filter(state -> !renamed.containsKey(state))
                                .toList())
                .with("renamed", renamed)
                .with("missingFields", migration.data().missing())
                .with("narrowedFields", migration.data().narrowed())
                .with("droppedFields", migration.data().dropped())
                .with("obstacles", migration.remarks(difference));
    }

    private void print(Difference difference) {
        if (difference.sides().isEmpty()) {
            String verdict =
                    difference.equivalent() ? "equivalent" : difference.decided() ? "they differ" : "undecided";
            terminal.printLine(verdict + ": " + difference.summary());
            return;
        }
        Trace old = difference.sides().get(0);
        Trace next = difference.sides().get(1);
        terminal.printLine(
                old.steps().isEmpty()
                        ? "they differ at the start"
                        : "they differ after: "
                                + old.steps().stream()
                                        .map(MessageText::forShell)
                                        .collect(joining(" ")));
        terminal.printLine("  " + difference.summary());
        terminal.printLine("  old: " + old.route());
        terminal.printLine("       " + old.command(oldFile.toString()));
        terminal.printLine("  new: " + next.route());
        terminal.printLine("       " + next.command(newFile.toString()));
    }

    private void print(MigrationAnalysis migration) {
        List<List<String>> lines = new ArrayList<>();
        migration
                .successors()
                .forEach((state, now) -> lines.add(List.of(state, state.equals(now) ? "kept" : "renamed to " + now)));
        migration.stranded().forEach(state -> lines.add(List.of(state, "stranded: they will not restore")));
        migration.gone().forEach(state -> lines.add(List.of(state, "gone, but no snapshot names it")));
        terminal.printLine("");
        ColumnLayout.table(List.of("Old state", "Its instances"), lines).forEach(terminal::printLine);
        if (!migration.stranded().isEmpty()) {
            terminal.printLine("Keep a stranded state, or list it under 'was' on the state that takes its place.");
        }
        migration
                .data()
                .missing()
                .forEach(field -> terminal.printLine(
                        "The new data field " + quote(field) + " has no default, so no stored instance will restore."));
        migration
                .data()
                .narrowed()
                .forEach(field -> terminal.printLine("The data field " + quote(field)
                        + " allows fewer values than before, so a stored instance may not restore."));
        migration
                .data()
                .dropped()
                .forEach(field -> terminal.printLine(
                        "The data field " + quote(field) + " is gone, so a stored instance will lose its value."));
    }
}
