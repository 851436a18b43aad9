package dev.detent.jdbc;

import dev.detent.internal.inspect.DeployedWorkflows;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;

/**
 * The workflows in a database, for a tool such as the console. It works from the definitions that the database keeps,
 * so it needs none of a service's Java, and it takes no step and migrates no schema. Thread-safe.
 *
 * <pre>{@code
 * StoredWorkflow orders = WorkflowDatabase.of(pool).workflow("order").orElseThrow();
 * orders.overview().problems().forEach(problem -> System.out.println(problem.error()));
 * }</pre>
 *
 * <p>Nothing is read before the first call. Any call throws {@link StoreException} if the database fails, and a later
 * call tries again.
 */
public interface WorkflowDatabase {
    /** Returns the workflows in the data source's database. */
    static WorkflowDatabase of(DataSource dataSource) {
        return DeployedWorkflows.of(dataSource);
    }

    /**
     * Returns the workflows in an engine's database. For a version that the engine runs, Java guards are asked, the
     * workflow's own clock is used, and the engine's store takes an operator's actions.
     */
    static WorkflowDatabase of(WorkflowEngine engine) {
        return DeployedWorkflows.of(engine);
    }

    /**
     * Returns the workflows in the database at a JDBC URL, which is opened as the {@code fsm} command opens it. No file
     * is created, and no message quotes a password.
     *
     * @param isReadOnly whether the database itself is to refuse every write
     * @throws IllegalArgumentException if the URL is not that of a supported database, or names no existing file
     */
    static WorkflowDatabase at(String url, boolean isReadOnly) {
        return DeployedWorkflows.at(url, isReadOnly);
    }

    /**
     * Returns the names of the workflows that have been deployed or have instances, in alphabetical order.
     *
     * @throws UnusableDefinitionException if the database has no tables of Detent, or a schema that keeps no
     *     definitions
     */
    List<String> workflowNames();

    /**
     * Returns a workflow in its current version, which is the highest that has running workers, or else the highest
     * that was ever deployed. The result is empty if the database knows no workflow of that name.
     *
     * @throws UnusableDefinitionException if that version's definition is missing or does not load
     */
    Optional<StoredWorkflow> workflow(String name);
}
