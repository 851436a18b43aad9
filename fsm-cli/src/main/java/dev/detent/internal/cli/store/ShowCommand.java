package dev.detent.internal.cli.store;

import static java.util.stream.Collectors.joining;

import dev.detent.RestoreException;
import dev.detent.internal.cli.terminal.ColumnLayout;
import dev.detent.internal.cli.terminal.ExitStatus;
import dev.detent.internal.cli.terminal.HelpText;
import dev.detent.internal.cli.terminal.JsonLine;
import dev.detent.internal.cli.terminal.Terminal;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.sql.SqlText;
import dev.detent.jdbc.InstanceDetails;
import dev.detent.jdbc.StoredWorkflow;
import dev.detent.jdbc.WorkflowDatabase;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "show",
        description = "Show a stored instance's states, data, pending work and errors, and what each event would do."
                + " The store is only read.",
        footerHeading = HelpText.EXAMPLES,
        footer = {"  fsm show --db jdbc:sqlite:orders.db order order-17"})
public final class ShowCommand implements Callable<Integer> {
    @Mixin
    StoreOptions options = new StoreOptions();

    @Mixin
    InstanceParameters instance = new InstanceParameters();

    private final Terminal terminal;

    public ShowCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        return StoreReader.read(options.url, queries -> {
            WorkflowDatabase database = StoreReader.workflows(queries, "show");
            if (!queries.exists(SqlText.name("the workflow", instance.workflow), SqlText.name("the id", instance.id))) {
                return StoreReader.reportUnknown(queries, instance.workflow, instance.id, terminal);
            }
            StoredWorkflow workflow = StoreReader.require(database, instance.workflow);
            try {
                Optional<InstanceDetails> details = workflow.find(instance.id);
                details.ifPresent(found -> print(found, workflow.model().version()));
                return details.isPresent()
                        ? ExitStatus.OK
                        : StoreReader.reportUnknown(queries, instance.workflow, instance.id, terminal);
            } catch (RestoreException stranded) {
                terminal.printNotice("fsm: no stored version can restore the instance: " + stranded.getMessage());
                return ExitStatus.FINDING;
            }
        });
    }

    private void print(InstanceDetails details, int currentVersion) {
        JsonLine summary = InstanceJson.summary(details, currentVersion);
        if (options.json) {
            terminal.printJson(summary.with("data", details.data())
                    .with("children", details.childIds())
                    .with("pending", InstanceJson.pendingWork(details))
                    .with("errors", InstanceJson.errors(details))
                    .with("events", InstanceJson.events(details)));
            return;
        }
        printPairs(summary.entrySet().stream()
                .filter(fact -> fact.getValue() != null && !Boolean.FALSE.equals(fact.getValue()))
                .map(fact -> List.of(
                        fact.getKey().replaceAll("(?=[A-Z])", " ").toLowerCase(Locale.ROOT), cellOf(fact.getValue())))
                .toList());
        printSection(
                "Data",
                details.data().entrySet().stream()
                        .map(field -> new JsonLine()
                                .with("field", field.getKey())
                                .with("value", MessageText.flowValue(field.getValue())))
                        .toList());
        printSection(
                "Children",
                details.childIds().entrySet().stream()
                        .map(child -> new JsonLine().with("key", child.getKey()).with("id", child.getValue()))
                        .toList());
        printSection("Pending work", InstanceJson.pendingWork(details));
        printSection("Errors", InstanceJson.errors(details));
        printSection("Events", InstanceJson.events(details));
    }

    private void printPairs(List<List<String>> pairs) {
        ColumnLayout.table(List.of("", ""), pairs).skip(1).forEach(terminal::printLine);
    }

    private void printSection(String title, List<JsonLine> rows) {
        if (!rows.isEmpty()) {
            terminal.printLine("");
            terminal.printLine(title);
            ColumnLayout.table(
                            List.copyOf(rows.get(0).keySet()),
                            rows.stream()
                                    .map(row -> row.values().stream()
                                            .map(ShowCommand::cellOf)
                                            .toList())
                                    .toList())
                    .forEach(line -> terminal.printLine("  " + line));
        }
    }

    private static String cellOf(@Nullable Object value) {
        if (value instanceof List<?> names) {
            return names.stream().map(String::valueOf).collect(joining(", "));
        }
        return value == null ? "" : Boolean.TRUE.equals(value) ? "yes" : value.toString();
    }
}
