package dev.detent.internal.cli;

import dev.detent.console.Console;
import dev.detent.console.ConsoleServer;
import dev.detent.internal.cli.demo.Demo;
import dev.detent.internal.cli.terminal.ExitStatus;
import dev.detent.internal.cli.terminal.HelpText;
import dev.detent.internal.cli.terminal.Terminal;
import dev.detent.internal.cli.terminal.UsageException;
import dev.detent.jdbc.StoreException;
import dev.detent.jdbc.WorkflowDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "console",
        description = "Serve a web console on this machine, and print its address. It shows a store's instances, or"
                + " workflow files as you edit them.",
        footerHeading = HelpText.EXAMPLES,
        footer = {
            "  fsm console --demo",
            "  fsm console order.yaml",
            "  fsm console --db jdbc:sqlite:orders.db --allow-writes"
        })
final class ConsoleCommand implements Callable<Integer> {
    private static final int MAX_PORT = 65_535;

    @Parameters(paramLabel = "FILE", description = "Workflows in YAML or SCXML, or folders that have them.")
    List<Path> files = new ArrayList<>();

    @CommandLine.Option(names = "--db", paramLabel = "URL", description = HelpText.DATABASE)
    @Nullable
    String url;

    @CommandLine.Option(names = "--allow-writes", description = "Offer the actions that repair instances.")
    boolean allowsWrites;

    @CommandLine.Option(
            names = "--demo",
            description = "Show example workflows at work, on a database that is deleted afterwards.")
    boolean isDemo;

    @CommandLine.Option(names = "--port", paramLabel = "N", description = "The port; 0, the default, picks a free one.")
    int port;

    @Mixin
    LimitOptions limits = new LimitOptions();

    private final Terminal terminal;

    ConsoleCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        checkUsage();
        // The JDK's server writes headers and body apart, so each answer would otherwise wait for a delayed ACK.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        if (isDemo) {
            try (Demo demo = Demo.start()) {
                return serve(Console.create()
                        .withDatabase(demo.database())
                        .withFiles(List.of(demo.workflowFolder()))
                        .withLimits(limits.limits().changed())
                        .withWrites());
            }
        }
        Console console =
                Console.create().withFiles(files).withLimits(limits.limits().changed());
        console = url == null ? console : console.withDatabase(open(url));
        return serve(allowsWrites ? console.withWrites() : console);
    }

    private void checkUsage() {
        if (isDemo == (url != null || !files.isEmpty())) {
            throw new UsageException(
                    isDemo ? "--demo has its own database and files" : "say what to show: files, --db URL or --demo");
        }
        if (allowsWrites && url == null && !isDemo) {
            throw new UsageException("--allow-writes goes with --db");
        }
        if (port < 0 || port > MAX_PORT) {
            throw new UsageException("--port takes a number from 0 to " + MAX_PORT);
        }
        for (Path file : files) {
            if (!Files.exists(file)) {
                throw new UsageException("cannot open " + file + ": no such file");
            }
        }
    }

    /** Opens the database. A server that is down is no mistake of the user's, so the console starts, and says so. */
    private WorkflowDatabase open(String given) {
        try {
            WorkflowDatabase database = WorkflowDatabase.at(given, !allowsWrites);
            try {
                database.workflowNames();
            } catch (StoreException failure) {
                if (!isServerDown(failure)) {
                    throw failure;
                }
                terminal.printNotice("fsm: the console keeps trying, because " + failure.getMessage());
            }
            return database;
        } catch (StoreException | IllegalArgumentException mistake) {
            throw new UsageException(String.valueOf(mistake.getMessage()).replace(given, "the URL"));
        }
    }

    /** The class 08 of SQLSTATE is that of connections, and 57P03 is PostgreSQL's while it starts or stops. */
    private static boolean isServerDown(StoreException failure) {
        return failure.getCause() instanceof SQLException cause
                && String.valueOf(cause.getSQLState()).matches("08...|57P03");
    }

    /** Serves until the JVM is stopped or, for a caller in the same JVM, until the thread is interrupted. */
    private int serve(Console console) {
        try (ConsoleServer server = console.serve(port)) {
            terminal.printLine(server.address().toString());
            terminal.printNotice("fsm: open that address in a browser; Ctrl+C stops the console");
            new CountDownLatch(1).await();
        } catch (InterruptedException stop) {
            return ExitStatus.OK;
        }
        return ExitStatus.OK;
    }
}
