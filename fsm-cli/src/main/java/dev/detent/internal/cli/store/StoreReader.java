package dev.detent.internal.cli.store;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.cli.terminal.ExitStatus;
import dev.detent.internal.cli.terminal.Terminal;
import dev.detent.internal.cli.terminal.UsageException;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.inspect.DeployedWorkflow;
import dev.detent.internal.inspect.DeployedWorkflows;
import dev.detent.internal.inspect.StoredDefinitions;
import dev.detent.internal.sql.Database;
import dev.detent.internal.sql.InstanceQueries;
import dev.detent.internal.sql.SchemaMigrator;
import dev.detent.jdbc.Page;
import dev.detent.jdbc.StoreException;
import dev.detent.jdbc.WorkflowDatabase;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Opens a store's database. No error message contains the URL, because the URL may contain a password. */
final class StoreReader {
    private static final int PAGE_SIZE = 1_000;

    /** A query that returns the page after a cursor. */
    interface Query<T> {
        Page<T> page(int limit, @Nullable String after);
    }

    private StoreReader() {}

    /** Applies the function to the queries of a database to which nothing can be written, and returns its result. */
    static <T> T read(String url, Function<InstanceQueries, T> reading) {
        return open(url, true, reading);
    }

    /**
     * Applies the function to the store's queries, and returns its result. The schema is never migrated. A failure of
     * the database becomes a {@link UsageException}, which is printed as one line.
     */
    static <T> T open(String url, boolean isReadOnly, Function<InstanceQueries, T> reading) {
        try {
            Database database = Database.at(url, isReadOnly).get();
            int schema = SchemaMigrator.versionOf(database);
            if (schema == 0) {
                throw new UsageException("the database has no Detent tables");
            }
            return reading.apply(new InstanceQueries(database, schema));
        } catch (StoreException | IllegalArgumentException failure) {
            throw new UsageException(String.valueOf(failure.getMessage()).replace(url, "the URL"));
        }
    }

    static boolean keepsDefinitions(InstanceQueries queries) {
        return queries.schema() >= SchemaMigrator.VERSION;
    }

    /** Returns the store's workflows, or throws {@link UsageException} if its schema has no definitions. */
    static DeployedWorkflows workflows(InstanceQueries queries, String purpose) {
        if (!keepsDefinitions(queries)) {
            throw new UsageException(purpose + " needs the workflow's definition, which a database with schema "
                    + queries.schema() + " does not keep; start a service with this version of Detent, which migrates"
                    + " the schema and stores the definition");
        }
        return new DeployedWorkflows(queries::database, null);
    }

    static DeployedWorkflow require(WorkflowDatabase database, String workflow) {
        return (DeployedWorkflow)
                database.workflow(workflow).orElseThrow(() -> StoredDefinitions.neverDeployed(workflow));
    }

    /** Says that the store has no such instance, and returns the exit status. */
    static int reportUnknown(InstanceQueries queries, String workflow, String id, Terminal terminal) {
        List<String> known = queries.workflows();
        terminal.printNotice("fsm: the store has no instance " + quote(id) + " of " + quote(workflow)
                + (known.isEmpty() || known.contains(workflow)
                        ? ""
                        : "; it has instances of " + MessageText.list(known)));
        return ExitStatus.FINDING;
    }

    /** Passes each page to the reader until the reader returns false. Only one page is kept in memory at a time. */
    static <T> void forEachPage(Query<T> query, Predicate<List<T>> reader) {
        Page<T> page = query.page(PAGE_SIZE, null);
        while (reader.test(page.items()) && page.next().isPresent()) {
            page = query.page(PAGE_SIZE, page.next().get());
        }
    }
}
