package dev.detent.internal.cli;

import dev.detent.internal.cli.store.AdminCommand;
import dev.detent.internal.cli.store.HistoryCommand;
import dev.detent.internal.cli.store.InstancesCommand;
import dev.detent.internal.cli.store.ShowCommand;
import dev.detent.internal.cli.terminal.ExitStatus;
import dev.detent.internal.cli.terminal.HelpText;
import dev.detent.internal.cli.terminal.Terminal;
import dev.detent.internal.cli.terminal.UsageException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * The entry point of the command. This class picks a subcommand, and turns a user's mistake into a one-line message and
 * an exit status.
 */
@Command(
        name = "fsm",
        description = "Imports, checks, runs, compares and draws Detent workflows,"
                + " and finds and repairs their stored instances.",
        versionProvider = Fsm.Version.class,
        footerHeading = HelpText.EXAMPLES,
        footer = {"  fsm check order.yaml", "  fsm run order.yaml pay ship deliver", "  fsm run --help"},
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:success",
            "1:a finding: an error in the workflow, a refused or failed step or action, a difference,"
                    + " or a rejected text",
            "2:a usage error, or a file that cannot be opened"
        })
public final class Fsm {
    @CommandLine.Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @CommandLine.Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Fsm() {}

    /**
     * Runs the command as the jar's entry point. The method exits the JVM only if the status is not 0, so a caller's
     * later work is never skipped with a status that reports success.
     */
    public static void main(String[] args) {
        int status;
        try {
            // System.out is not used, because it would hide a failed write.
            status = run(args, System.in, new FileOutputStream(FileDescriptor.out), System.err);
        } catch (OutOfMemoryError e) {
            System.err.println("fsm: out of memory; give Java a larger heap, as in FSM_JAVA_OPTS=-Xmx4g");
            status = ExitStatus.USAGE_ERROR;
        }
        if (status != ExitStatus.OK) {
            System.exit(status);
        }
    }

    /** Runs the command on the given streams, and returns its exit status. */
    public static int run(String[] args, InputStream in, OutputStream out, OutputStream err) {
        Terminal terminal = new Terminal(in, out, err);
        int status = commandLine(terminal, args)
                .setExpandAtFiles(false)
                .setOut(terminal.out())
                .setErr(terminal.err())
                .setParameterExceptionHandler((mistake, arguments) -> usage(mistake, terminal))
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (failure instanceof UsageException || failure instanceof UncheckedIOException) {
                        return terminal.reportUsageError(failure);
                    }
                    throw failure;
                })
                .execute(args);
        if (terminal.out().checkError()) {
            return terminal.reportUsageError(new UsageException("cannot write to standard output"));
        }
        return status;
    }

    /**
     * Returns the command line's parser. If the first argument names a subcommand, only that subcommand is added,
     * because picocli reads each subcommand by reflection, which is slow.
     */
    static CommandLine commandLine(Terminal terminal, String... args) {
        List<Callable<Integer>> all = List.of(
                new CheckCommand(terminal),
                new RunCommand(terminal),
                new MinimizeCommand(terminal),
                new ExplainCommand(terminal),
                new DiffCommand(terminal),
                new PathsCommand(terminal),
                new DrawCommand(terminal),
                new ImportCommand(terminal),
                new GrammarCommand(terminal),
                new InstancesCommand(terminal),
                new ShowCommand(terminal),
                new HistoryCommand(terminal),
                new AdminCommand(terminal),
                new ConsoleCommand(terminal),
                new CompletionCommand(terminal));
        List<Callable<Integer>> named = all.stream()
                .filter(command -> args.length > 0
                        && command.getClass()
                                .getAnnotation(Command.class)
                                .name()
                                .equals(args[0]))
                .toList();
        CommandLine fsm = new CommandLine(new Fsm());
        (named.isEmpty() ? all : named).forEach(fsm::addSubcommand);
        return fsm;
    }

    private static int usage(ParameterException mistake, Terminal terminal) {
        int status = terminal.reportUsageError(mistake);
        UnmatchedArgumentException.printSuggestions(mistake, terminal.err());
        CommandLine command = mistake.getCommandLine();
        terminal.err()
                .print(
                        command.getParent() == null
                                ? command.getUsageMessage()
                                : "Usage: " + command.getHelp().synopsis(0));
        terminal.err().flush();
        return status;
    }

    /** Reads the version from the jar's manifest. */
    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"fsm " + Fsm.class.getPackage().getImplementationVersion()};
        }
    }
}
