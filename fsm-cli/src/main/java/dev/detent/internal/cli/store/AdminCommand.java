package dev.detent.internal.cli.store;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.OperatorException;
import dev.detent.RestoreException;
import dev.detent.async.UndeliveredException;
import dev.detent.internal.cli.terminal.ExitStatus;
import dev.detent.internal.cli.terminal.HelpText;
import dev.detent.internal.cli.terminal.JsonLine;
import dev.detent.internal.cli.terminal.Terminal;
import dev.detent.internal.cli.terminal.UsageException;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.inspect.DeployedWorkflow;
import dev.detent.internal.inspect.DeployedWorkflows;
import dev.detent.internal.sql.SqlText;
import dev.detent.jdbc.InstanceQuery;
import dev.detent.jdbc.Operator;
import dev.detent.jdbc.OperatorResult;
import dev.detent.jdbc.StoredInstance;
import dev.detent.jdbc.StoredWorkflow;
import dev.detent.model.WorkflowModel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "admin",
        description =
                "Repair a stored instance. The action is written to its journal. No Java action or task runs here.",
        customSynopsis = {
            "fsm admin --db=URL WORKFLOW ID ACTION --by=NAME --reason=TEXT [OPTIONS]",
            "       fsm admin --db=URL WORKFLOW --all retry --by=NAME --reason=TEXT [OPTIONS]"
        },
        footerHeading = HelpText.EXAMPLES,
        footer = {
            "  fsm admin --db $DB order order-17 move Paid --by ann --reason 'paid in cash'",
            "  fsm admin --db $DB order order-17 set total=90 --by ann --reason discount",
            "  fsm admin --db $DB order --all retry --by ann --reason 'the bank is back'"
        })
public final class AdminCommand implements Callable<Integer> {
    private static final String ACTIONS = "retry, move STATE..., set FIELD=VALUE..., cancel, pause or resume";
    private static final String SET_USAGE = "set takes FIELD=VALUE for each field";

    /** How a sentence says that each action has been taken. */
    private static final Map<String, String> PARTICIPLES = Map.of(
            "retry",
            "retried",
            "move",
            "moved",
            "set",
            "changed",
            "cancel",
            "canceled",
            "pause",
            "paused",
            "resume",
            "resumed");

    @Mixin
    StoreOptions options = new StoreOptions();

    @Parameters(index = "0", paramLabel = "WORKFLOW", description = "The workflow's name.")
    String workflow = "";

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "ID ACTION",
            description = "The instance's id, and then " + ACTIONS + ".")
    List<String> words = new ArrayList<>();

    @CommandLine.Option(names = "--by", paramLabel = "NAME", required = true, description = "Who takes the action.")
    String actor = "";

    @CommandLine.Option(names = "--reason", paramLabel = "TEXT", required = true, description = "Why it is taken.")
    String reason = "";

    @CommandLine.Option(
            names = "--revision",
            paramLabel = "N",
            description = "Refuse the action unless the instance has this revision.")
    @Nullable
    Long revision;

    @CommandLine.Option(names = "--dry-run", description = "Say what the action would do, and change nothing.")
    boolean isDryRun;

    @CommandLine.Option(
            names = "--workflow-version",
            paramLabel = "N",
            description = "Use this version's definition, and not the one that the workers follow.")
    @Nullable
    Integer version;

    @CommandLine.Option(
            names = "--all",
            description = "Retry every instance that has parked work, or those that the next options choose.")
    boolean isForAll;

    @Mixin
    FilterOptions filter = new FilterOptions();

    private final Terminal terminal;

    public AdminCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        checkUsage();
        return StoreReader.open(options.url, isDryRun, queries -> {
            DeployedWorkflows database = StoreReader.workflows(queries, "admin");
            SqlText.name("the workflow", workflow);
            if (!isForAll && !queries.exists(workflow, SqlText.name("the id", words.get(0)))) {
                return StoreReader.reportUnknown(queries, workflow, words.get(0), terminal);
            }
            StoredWorkflow stored = chosenVersionIn(database);
            Operator<String> operator = stored.operator(actor, reason);
            operator = revision == null ? operator : operator.withExpectedRevision(revision);
            operator = isDryRun ? operator.dryRun() : operator;
            if (isForAll) {
                DeployedWorkflow deployed = (DeployedWorkflow) stored;
                filter.requireStateAmong(deployed.stateNames().all());
                return retryAll(operator, filter.query(deployed), stored.model().version());
            }
            return act(operator, stored);
        });
    }

    /**
     * Returns the version that takes the action. Neither pause nor resume depends on the one that wrote the instance.
     */
    private WorkflowModel actingVersion(StoredWorkflow stored) {
        return List.of("pause", "resume").contains(words.get(1))
                ? stored.model()
                : ((DeployedWorkflow) stored).modelThatReads(words.get(0));
    }

    /** One version takes the action on all instances of a query, and counts those that are stranded in it. */
    private StoredWorkflow chosenVersionIn(DeployedWorkflows database) {
        if (version != null) {
            return database.inVersion(workflow, version);
        }
        StoredWorkflow current = StoreReader.require(database, workflow);
        return isForAll ? database.inVersion(workflow, current.model().version()) : current;
    }

    private void checkUsage() {
        if (isForAll) {
            if (!words.equals(List.of("retry")) || revision != null) {
                throw new UsageException("--all goes only with retry, and with no id and no --revision");
            }
            return;
        }
        if (!filter.isEmpty()) {
            throw new UsageException("the options that choose instances go only with --all");
        }
        if (words.size() < 2 || !PARTICIPLES.containsKey(words.get(1))) {
            throw new UsageException("after the workflow and the id, name an action: " + ACTIONS);
        }
        String action = words.get(1);
        if (List.of("move", "set").contains(action) != (words.size() > 2)) {
            throw new UsageException(
                    switch (action) {
                        case "move" -> "move takes at least one state";
                        case "set" -> SET_USAGE;
                        default -> action + " takes no further argument";
                    });
        }
    }

    /** Retries the instances one by one, because {@link Operator#retryAll} does not count the stranded ones. */
    private int retryAll(Operator<String> operator, InstanceQuery<String> query, int acting) {
        AtomicLong retried = new AtomicLong();
        AtomicLong stranded = new AtomicLong();
        StoreReader.forEachPage(query.parked()::page, page -> {
            for (StoredInstance instance : page) {
                try {
                    operator.retry(instance.id());
                    retried.incrementAndGet();
                } catch (RestoreException misfit) {
                    stranded.incrementAndGet();
                } catch (OperatorException noLongerParked) {
                    // The instance's work has been retried or stopped since the page was read.
                }
            }
            return true;
        });
        if (options.json) {
            terminal.printJson(new JsonLine()
                    .with("workflow", workflow)
                    .with("action", "retry")
                    .with("outcome", outcome())
                    .with("instances", retried.get())
                    .with("stranded", stranded.get()));
        } else {
            terminal.printLine((isDryRun ? "Would retry " : "Retried ") + MessageText.count(retried.get(), "instance")
                    + " of " + quote(workflow) + ".");
        }
        if (stranded.get() > 0) {
            terminal.printNotice("fsm: skipped " + MessageText.count(stranded.get(), "instance") + " that version "
                    + acting + " cannot restore; fsm instances --parked lists them, and each can be retried by id");
        }
        return ExitStatus.OK;
    }

    private String outcome() {
        return isDryRun ? "dry-run" : "applied";
    }

    private int act(Operator<String> operator, StoredWorkflow stored) {
        WorkflowModel acting = actingVersion(stored);
        String id = words.get(0);
        String action = words.get(1);
        List<String> arguments = words.subList(2, words.size());
        JsonLine line = new JsonLine().with("workflow", workflow).with("id", id).with("action", action);
        OperatorResult result;
        try {
            result = switch (action) {
                case "retry" -> operator.retry(id);
                case "move" -> operator.move(id, arguments);
                case "set" -> operator.set(id, valuesOf(arguments, acting));
                case "cancel" -> operator.cancel(id);
                case "pause" -> operator.pause(id);
                default -> operator.resume(id);
            };
        } catch (OperatorException | RestoreException | UndeliveredException refusal) {
            String why = String.valueOf(refusal.getMessage());
            if (options.json) {
                terminal.printJson(line.with("outcome", "refused").with("reason", why));
            } else {
                terminal.printNotice("fsm: " + why);
            }
            return ExitStatus.FINDING;
        }
        if (options.json) {
            line.with("outcome", outcome()).with("version", acting.version());
            result.toMap().forEach(line::with);
            terminal.printJson(line);
        } else {
            print(id, action, result);
        }
        return ExitStatus.OK;
    }

    private static Map<String, @Nullable Object> valuesOf(List<String> arguments, WorkflowModel model) {
        Map<String, @Nullable Object> values = new HashMap<>();
        for (String text : arguments) {
            FieldArgument argument = FieldArgument.parse(text, SET_USAGE);
            if (argument.comparison() != InstanceQuery.Comparison.EQUAL || values.containsKey(argument.field())) {
                throw new UsageException(SET_USAGE + ", and each field once");
            }
            values.put(argument.field(), argument.valueFor(model.data()));
        }
        return values;
    }

    private void print(String id, String action, OperatorResult result) {
        terminal.printLine(workflow + " " + quote(id) + (isDryRun ? " would be " : " was ") + PARTICIPLES.get(action)
                + ", and " + (isDryRun ? "would be" : "is") + " in " + String.join(", ", result.states())
                + " at revision " + result.revision() + ".");
        if (result.retried() > 0) {
            terminal.printLine("Parked work that becomes due: " + MessageText.count(result.retried(), "item") + ".");
        }
        result.stoppedTasks()
                .forEach(task -> terminal.printLine(
                        "The task " + quote(task) + " is stopped, although it may have had its effect."));
        if (List.of("move", "set").contains(action)) {
            if (result.bypassedRules().isEmpty()) {
                terminal.printLine("This bypasses no rule.");
            }
            result.bypassedRules().forEach(rule -> terminal.printLine("This bypasses the rule " + quote(rule) + "."));
            terminal.printLine(result.canFinish()
                    .map(can -> can ? "The instance can still finish." : "The instance cannot finish from there.")
                    .orElse("Whether the instance can still finish is not known."));
        }
    }
}
