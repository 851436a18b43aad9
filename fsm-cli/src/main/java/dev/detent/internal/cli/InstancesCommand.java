package dev.detent.internal.cli;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.sql.InstanceQueries;
import dev.detent.internal.sql.SqlText;
import dev.detent.internal.time.Durations;
import dev.detent.jdbc.StoredInstance;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "instances",
        description = "List the instances in a store. The store is only read.",
        footerHeading = Fsm.EXAMPLES,
        footer = {
            "  fsm instances --db jdbc:sqlite:orders.db",
            "  fsm instances --db jdbc:sqlite:orders.db --state Paid --older-than 2d"
        })
final class InstancesCommand implements Callable<Integer> {
    private static final List<String> HEADINGS = List.of("workflow", "id", "states", "revision", "entered");

    @Mixin
    StoreOptions options = new StoreOptions();

    @CommandLine.Option(
            names = "--workflow",
            paramLabel = "NAME",
            description = "List only the instances of this workflow.")
    @Nullable
    String onlyWorkflow;

    @CommandLine.Option(
            names = "--state",
            paramLabel = "S",
            description = "List only the instances in this state, starting with the one that entered it first.")
    @Nullable
    String state;

    @CommandLine.Option(
            names = "--older-than",
            paramLabel = "TIME",
            description = "List only the instances that have been in their state this long, as in 2d.")
    @Nullable
    String olderThan;

    private final Terminal terminal;
    private final PagedTable table = new PagedTable(HEADINGS);
    private long listed;

    InstancesCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        long enteredBy = olderThan == null
                ? Long.MAX_VALUE
                : System.currentTimeMillis() - age(olderThan).toMillis();
        return StoreReader.read(options.url, queries -> {
            for (String workflow :
                    onlyWorkflow == null ? queries.workflows() : List.of(SqlText.name("the workflow", onlyWorkflow))) {
                StoreReader.forEachPage(
                        query(queries, workflow, enteredBy),
                        page -> print(page.stream()
                                .filter(instance -> instance.enteredAt().toEpochMilli() <= enteredBy)
                                .toList()));
            }
            if (listed == 0 && !options.json) {
                terminal.printNotice("no instances");
            }
            return Fsm.OK;
        });
    }

    private static Duration age(String text) {
        return Durations.parse(text)
                .orElseThrow(() ->
                        new UsageException("--older-than " + quote(text) + " is not a duration; " + Durations.FORMS));
    }

    private StoreReader.Query<StoredInstance> query(InstanceQueries queries, String workflow, long enteredBy) {
        if (state == null) {
            return (limit, after) -> queries.all(workflow, limit, after);
        }
        // The state's name is matched without regard to case, as in a workflow that uses enums, so 'paid' finds 'PAID'.
        // A stored state with exactly the given spelling takes precedence.
        String wanted = state;
        List<String> stored = queries.states(workflow);
        List<String> names = stored.contains(wanted)
                ? List.of(wanted)
                : stored.stream().filter(name -> name.equalsIgnoreCase(wanted)).toList();
        return (limit, after) -> queries.inState(workflow, names, enteredBy, limit, after);
    }

    /** Prints a page of instances, and returns whether standard output can still be written to. */
    private boolean print(List<StoredInstance> page) {
        if (options.json) {
            page.forEach(instance -> terminal.printJson(new JsonLine()
                    .with("workflow", instance.workflow())
                    .with("id", instance.id())
                    .with("states", instance.states())
                    .with("revision", instance.revision())
                    .with("enteredAt", instance.enteredAt().toString())
                    .with("version", instance.version())));
        } else if (!page.isEmpty()) {
            List<List<String>> rows = page.stream()
                    .map(instance -> List.of(
                            instance.workflow(),
                            instance.id(),
                            String.join(", ", instance.states()),
                            Long.toString(instance.revision()),
                            instance.enteredAt().toString()))
                    .toList();
            table.linesOf(rows).forEach(terminal::printLine);
        }
        listed += page.size();
        return !terminal.out().checkError();
    }
}
