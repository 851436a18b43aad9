package dev.detent.internal.cli.store;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.detent.internal.cli.terminal.ExitStatus;
import dev.detent.internal.cli.terminal.HelpText;
import dev.detent.internal.cli.terminal.JsonLine;
import dev.detent.internal.cli.terminal.Terminal;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.inspect.DeployedWorkflows;
import dev.detent.internal.sql.InstanceQueries;
import dev.detent.internal.sql.SqlText;
import dev.detent.jdbc.HistoryEntry;
import dev.detent.jdbc.StoredWorkflow;
import dev.detent.jdbc.UnusableDefinitionException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "history",
        description = "Show the journal of a stored instance. The store is only read.",
        footerHeading = HelpText.EXAMPLES,
        footer = {"  fsm history --db jdbc:sqlite:orders.db order order-17"})
public final class HistoryCommand implements Callable<Integer> {
    private static final List<String> HEADINGS =
            List.of("revision", "at", "outcome", "trigger", "states", "emitted", "key", "actor", "details");

    @Mixin
    StoreOptions options = new StoreOptions();

    @Mixin
    InstanceParameters instance = new InstanceParameters();

    private final Terminal terminal;
    private final PagedTable table = new PagedTable(HEADINGS);
    private long listed;

    public HistoryCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        return StoreReader.read(options.url, queries -> {
            String workflow = SqlText.name("the workflow", instance.workflow);
            String id = instance.id;
            StoreReader.forEachPage(journalOf(queries), this::print);
            return listed > 0 || queries.exists(workflow, id)
                    ? ExitStatus.OK
                    : StoreReader.reportUnknown(queries, workflow, id, terminal);
        });
    }

    /** Returns the journal. If the workflow has a definition, the fields that have become sensitive are masked too. */
    private StoreReader.Query<HistoryEntry> journalOf(InstanceQueries queries) {
        try {
            StoredWorkflow stored =
                    StoreReader.require(new DeployedWorkflows(queries::database, null), instance.workflow);
            return (limit, after) -> stored.history(instance.id, limit, after);
        } catch (UnusableDefinitionException unusable) {
            return (limit, after) -> queries.history(instance.workflow, instance.id, limit, after);
        }
    }

    /** Prints a page of the history, and returns whether standard output can still be written to. */
    private boolean print(List<HistoryEntry> page) {
        if (options.json) {
            page.forEach(entry -> terminal.printJson(new JsonLine()
                    .with("workflow", instance.workflow)
                    .with("id", instance.id)
                    .with("revision", entry.revision())
                    .with("event", entry.event().orElse(null))
                    .with("outcome", MessageText.kebabCase(entry.kind()))
                    .with("trigger", entry.trigger())
                    .with("states", entry.states())
                    .with("emitted", entry.emitted())
                    .with("key", entry.key().orElse(null))
                    .with("at", entry.at().toString())
                    .with("actor", entry.actor().orElse(null))
                    .with("payload", entry.payload())
                    .with("changes", entry.changes())
                    .with("error", entry.error().orElse(null))
                    .with("reason", entry.reason().orElse(null))
                    .withIf(!entry.bypassedRules().isEmpty(), "bypassedRules", entry.bypassedRules())));
        } else if (!page.isEmpty()) {
            List<List<String>> rows = page.stream()
                    .map(entry -> List.of(
                            Long.toString(entry.revision()),
                            entry.at().toString(),
                            MessageText.kebabCase(entry.kind()),
                            entry.trigger(),
                            String.join(", ", entry.states()),
                            String.join(", ", entry.emitted()),
                            entry.key().orElse(""),
                            entry.actor().orElse(""),
                            detailsOf(entry)))
                    .toList();
            table.linesOf(rows).forEach(terminal::printLine);
        }
        listed += page.size();
        return !terminal.out().checkError();
    }

    private static String detailsOf(HistoryEntry entry) {
        List<String> details = new ArrayList<>();
        if (!entry.payload().isEmpty()) {
            details.add("payload " + MessageText.flowYaml(entry.payload()));
        }
        entry.changes()
                .forEach((field, change) -> details.add(field + ": "
                        + Stream.of("from", "to")
                                .filter(change::containsKey)
                                .map(end -> MessageText.flowValue(requireNonNull(change.get(end))))
                                .collect(joining(" -> "))));
        entry.error().ifPresent(error -> details.add("error: " + error));
        entry.reason().ifPresent(reason -> details.add("reason: " + reason));
        entry.bypassedRules().forEach(rule -> details.add("bypasses " + quote(rule)));
        return String.join("; ", details);
    }
}
