package dev.detent.internal.inspect;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.sql.Database;
import dev.detent.internal.sql.DeploymentTables;
import dev.detent.internal.sql.InstanceQueries;
import dev.detent.internal.sql.SchemaMigrator;
import dev.detent.internal.sql.SqlText;
import dev.detent.internal.store.RunningStore;
import dev.detent.jdbc.StoredWorkflow;
import dev.detent.jdbc.UnusableDefinitionException;
import dev.detent.jdbc.WorkflowDatabase;
import dev.detent.jdbc.WorkflowEngine;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The implementation of {@link WorkflowDatabase}, which opens the database on the first call that finds it up. */
public final class DeployedWorkflows implements WorkflowDatabase {
    /** What is known once the database has been opened, and its schema has been found to be up to date. */
    private record Opened(InstanceQueries queries, StoredDefinitions definitions) {}

    /** How long a transaction of this process may keep its locks if the process is paused. */
    private static final Duration LEASE = Duration.ofSeconds(30);

    private final Supplier<Database> opener;
    private final @Nullable WorkflowEngine engine;
    private volatile @Nullable Opened opened;

    public DeployedWorkflows(Supplier<Database> opener, @Nullable WorkflowEngine engine) {
        this.opener = opener;
        this.engine = engine;
    }

    public static WorkflowDatabase of(DataSource dataSource) {
        requireNonNull(dataSource, "dataSource");
        return new DeployedWorkflows(() -> Database.of(dataSource, LEASE), null);
    }

    public static WorkflowDatabase of(WorkflowEngine engine) {
        Database database = RunningStore.databaseOf(engine);
        return new DeployedWorkflows(() -> database, engine);
    }

    public static WorkflowDatabase at(String url, boolean isReadOnly) {
        return new DeployedWorkflows(Database.at(url, isReadOnly), null);
    }

    private Opened opened() {
        Opened known = opened;
        if (known == null) {
            Database database = opener.get();
            int schema = SchemaMigrator.versionOf(database);
            if (schema < SchemaMigrator.VERSION) {
                throw new UnusableDefinitionException(
                        schema == 0
                                ? "the database has no Detent tables"
                                : "a database with schema " + schema
                                        + " keeps no definitions; start a service with this version"
                                        + " of Detent, which migrates the schema and stores them");
            }
            known = new Opened(new InstanceQueries(database, schema), new StoredDefinitions(database, this::clockOf));
            opened = known;
        }
        return known;
    }

    private Optional<RunningStore<?, ?>> runningStore(String workflow) {
        return engine == null ? Optional.empty() : RunningStore.of(engine, workflow);
    }

    private Clock clockOf(String workflow) {
        return runningStore(workflow).map(RunningStore::clock).orElse(Clock.systemUTC());
    }

    @Override
    public List<String> workflowNames() {
        InstanceQueries queries = opened().queries();
        return Stream.concat(
                        queries.workflows().stream(), queries.database().read(DeploymentTables::workflows).stream())
                .distinct()
                .sorted()
                .toList();
    }

    /** Returns a workflow in one version, which works even if the current version does not load. */
    public StoredWorkflow inVersion(String name, int version) {
        StoredDefinitions definitions = opened().definitions();
        int current = definitions.currentVersion(name).orElseThrow(() -> StoredDefinitions.neverDeployed(name));
        return new DeployedWorkflow(
                opened().queries(), definitions, definitions.of(name, version), current, true, runningStore(name));
    }

    @Override
    public Optional<StoredWorkflow> workflow(String name) {
        Opened open = opened();
        Optional<Integer> version = open.definitions().currentVersion(SqlText.name("the workflow", name));
        if (version.isEmpty() && open.queries().workflows().contains(name)) {
            throw StoredDefinitions.neverDeployed(name);
        }
        return version.map(current -> new DeployedWorkflow(
                open.queries(),
                open.definitions(),
                open.definitions().of(name, current),
                current,
                false,
                runningStore(name)));
    }
}
