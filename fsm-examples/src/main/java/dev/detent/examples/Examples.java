package dev.detent.examples;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.detent.jdbc.StoreException;
import java.io.IOException;
import java.io.PrintStream;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.concurrent.CompletionException;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The entry point of {@code fsm-examples.jar}. */
@Command(name = "fsm-examples", description = "Runs an example program.")
public final class Examples {
    /** It would log a URL that it cannot read, password and all. */
    private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

    @CommandLine.Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Spec
    @Nullable
    CommandSpec spec;

    private final PrintStream out;

    Examples(PrintStream out) {
        this.out = out;
    }

    public static void main(String[] args) {
        System.exit(new CommandLine(new Examples(System.out)).execute(args));
    }

    @Command(description = "Push a turnstile, pay, and push again.")
    void turnstile() {
        Turnstile.run(out);
    }

    @Command(description = "Take one order, which keeps its own status, through a fluent workflow.")
    void order() {
        OrderLifecycle.run(out);
    }

    @Command(description = "Approve, audit and pay one expense, and let another expire.")
    void expense() {
        ExpenseApproval.run(out);
    }

    @Command(description = "Approve a purchase, with reminders and an escalation in working days, across a restart.")
    void purchase() throws IOException {
        PurchaseApproval.run(out);
    }

    @Command(description = "Charge, reserve and pack an order with a child for each line, and refund one that fails.")
    void saga() {
        OrderSaga.run(out);
    }

    @Command(description = "Decide on two contracts, each of which two of three reviewers must approve.")
    void approval() {
        ContractApproval.run(out);
    }

    @Command(description = "Take many orders through pay, ship and deliver at once, and print the Prometheus scrape.")
    void orders(@Mixin Count count) {
        OrderService.run(count.orders, out);
    }

    @Command(description = "Take orders through pay, ship and deliver in a database. After a crash, run it again.")
    void durable(
            @Mixin Count count,
            @CommandLine.Option(
                            names = "--db",
                            paramLabel = "URL",
                            defaultValue = DurableOrders.DEFAULT_URL,
                            description = "A JDBC URL; ${DEFAULT-VALUE} by default.")
                    String url) {
        if (!url.matches("jdbc:(sqlite|postgresql):.+")) {
            throw mistake("durable", "--db takes a jdbc:sqlite: or jdbc:postgresql: URL");
        }
        try {
            DRIVER_LOG.setLevel(Level.OFF);
            DriverManager.getDriver(url);
            DurableOrders.run(count.orders, url, out);
        } catch (SQLException malformed) {
            throw mistake("durable", "--db is not a URL that its driver can read");
        } catch (StoreException | CompletionException failure) {
            throw mistake(
                    "durable",
                    (failure instanceof StoreException ? failure : requireNonNull(failure.getCause())).getMessage());
        }
    }

    @Command(description = "Run expenses on Kafka Streams: a short simulation, or an application for your broker.")
    void kafka(
            @CommandLine.Option(names = "--broker", paramLabel = "HOST:PORT", description = "Serve its topics.")
                    @Nullable
                    String broker) {
        if (broker == null) {
            StreamedExpenses.simulate(out);
            return;
        }
        try {
            StreamedExpenses.serve(broker, out);
        } catch (KafkaException failure) {
            throw mistake(
                    "kafka", requireNonNullElse(failure.getCause(), failure).getMessage());
        }
    }

    private ParameterException mistake(String subcommand, @Nullable String message) {
        return new ParameterException(requireNonNull(spec).subcommands().get(subcommand), message);
    }

    /** The option of the examples that take many orders. */
    static final class Count {
        @Spec(Spec.Target.MIXEE)
        @Nullable
        CommandSpec command;

        int orders;

        @CommandLine.Option(
                names = "--count",
                paramLabel = "N",
                defaultValue = "100",
                description = "How many; 100 by default.")
        void set(int count) {
            if (count < 0) {
                throw new ParameterException(requireNonNull(command).commandLine(), "--count cannot be negative");
            }
            orders = count;
        }
    }
}
