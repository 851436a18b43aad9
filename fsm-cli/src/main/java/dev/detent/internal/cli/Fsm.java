package dev.detent.internal.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point: picks a subcommand, and turns a user's mistake into one line and an exit status. */
@Command(
        name = "fsm",
        description = "Checks, runs, minimizes, explains, compares and draws Detent workflows.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:all is well",
            "1:a finding: an error in the workflow, a refused or failed step, a difference, or a rejected text",
            "2:a wrong call, or a file that cannot be opened"
        })
public final class Fsm {
    static final int OK = 0;
    static final int FINDING = 1;
    static final int WRONG_CALL = 2;

    @CommandLine.Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Fsm() {}

    public static void main(String[] args) {
        // Not System.out, which would hide a failed write.
        try {
            System.exit(run(args, System.in, new FileOutputStream(FileDescriptor.out), System.err));
        } catch (OutOfMemoryError e) {
            System.err.println("fsm: out of memory; give Java more, as in FSM_JAVA_OPTS=-Xmx4g");
            System.exit(WRONG_CALL);
        }
    }

    static int run(String[] args, InputStream in, OutputStream out, OutputStream err) {
        Terminal terminal = new Terminal(in, out, err);
        int status = new CommandLine(new Fsm())
                .addSubcommand(new CheckCommand(terminal))
                .addSubcommand(new RunCommand(terminal))
                .addSubcommand(new MinimizeCommand(terminal))
                .addSubcommand(new ExplainCommand(terminal))
                .addSubcommand(new DiffCommand(terminal))
                .addSubcommand(new PathsCommand(terminal))
                .addSubcommand(new DrawCommand(terminal))
                .addSubcommand(new GrammarCommand(terminal))
                .addSubcommand(new InstancesCommand(terminal))
                .addSubcommand(new HistoryCommand(terminal))
                .setExpandAtFiles(false)
                .setOut(terminal.out())
                .setErr(terminal.err())
                .setParameterExceptionHandler((mistake, arguments) -> usage(mistake, terminal))
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (failure instanceof WrongCallException || failure instanceof UncheckedIOException) {
                        return terminal.complain(failure);
                    }
                    throw failure;
                })
                .execute(args);
        if (terminal.out().checkError()) {
            return terminal.complain(new WrongCallException("cannot write to standard output"));
        }
        return status;
    }

    private static int usage(ParameterException mistake, Terminal terminal) {
        int status = terminal.complain(mistake);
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
}
