package dev.detent.bench.soak;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.detent.bench.soak.books.Difference;
import dev.detent.bench.soak.books.InstanceRecord;
import dev.detent.bench.soak.server.MariaDbServer;
import dev.detent.bench.soak.server.Workspace;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code fsm-bench/run soak}. The result goes to standard output, and progress to standard error. */
@Command(name = "soak", description = "Runs the order saga under load and real faults, and reconciles the books.")
public final class SoakCommand implements Callable<Integer> {
    /** The books are kept in memory, and grow with the number of faults. */
    private static final int MAX_FAULTS = 100_000;

    private static final int MAX_DIFFERENCES_SHOWN = 20;

    @Spec
    @Nullable
    CommandSpec spec;

    @Option(names = "--faults", paramLabel = "N", description = "The number of faults; ${DEFAULT-VALUE} by default.")
    int faults = 100;

    @Option(
            names = "--on",
            paramLabel = "SERVER",
            description = "One of postgresql, which is the default, mariadb and kafka.")
    Soak.Target target = Soak.Target.POSTGRESQL;

    @Option(names = "--seed", paramLabel = "N", description = "Chooses the faults; random by default.")
    long seed = ThreadLocalRandom.current().nextInt(1_000_000);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Print this help.")
    boolean help;

    @Override
    public Integer call() throws IOException {
        CommandLine command = requireNonNull(spec).commandLine();
        checkOptions(command);
        try (Workspace workspace = new Workspace()) {
            command.getErr().println("The server and the logs are in " + workspace.folder());
            command.getOut()
                    .println("soak --on " + target.name().toLowerCase(Locale.ROOT) + " --faults " + faults + " --seed "
                            + seed);
            long start = System.nanoTime();
            try {
                Soak.Result result = new Soak(workspace, command.getErr()::println).run(target, faults, seed);
                command.getOut()
                        .print(Totals.row(
                                "seconds",
                                Duration.ofNanos(System.nanoTime() - start).toSeconds()));
                return report(result, workspace, command.getOut());
            } catch (IOException | RuntimeException failure) {
                if (workspace.keepFiles()) {
                    Files.writeString(workspace.log("failure"), Throwables.getStackTraceAsString(failure));
                    command.getErr()
                            .println(
                                    "The run has failed: " + failure + "\nIts files are kept in " + workspace.folder());
                }
                return ExitCode.SOFTWARE;
            }
        }
    }

    private void checkOptions(CommandLine command) {
        if (faults < 1 || faults > MAX_FAULTS) {
            throw new ParameterException(command, "--faults must be from 1 to " + MAX_FAULTS);
        }
        if (target == Soak.Target.MARIADB && !MariaDbServer.isInstalled()) {
            throw new ParameterException(
                    command, "--on mariadb needs mariadbd and mariadb-install-db, on the PATH or in /usr/sbin");
        }
    }

    /** Prints the result and returns the exit status. The files of a run that has not passed are kept. */
    static int report(Soak.Result result, Workspace workspace, PrintWriter out) throws IOException {
        out.print(result.totals().describe()
                + Totals.row("differences", result.differences().size()));
        result.differences().stream().limit(MAX_DIFFERENCES_SHOWN).forEach(out::println);
        result.shortfalls().forEach(reason -> out.println("The run has done too little: " + reason));
        if (result.differences().isEmpty() && result.shortfalls().isEmpty()) {
            out.println("Nothing was lost, doubled or stuck.");
            return ExitCode.OK;
        }
        if (workspace.keepFiles()) {
            Stream<String> records = result.differences().stream()
                    .map(difference -> InstanceRecord.orderOf(difference.id()))
                    .distinct()
                    .limit(MAX_DIFFERENCES_SHOWN)
                    .map(order -> "\n" + result.books().describe(order));
            Files.write(
                    workspace.log("differences"),
                    Stream.concat(result.differences().stream().map(Difference::toString), records)
                            .toList());
            out.println("The logs and the server's data are kept in " + workspace.folder());
        }
        return ExitCode.SOFTWARE;
    }
}
