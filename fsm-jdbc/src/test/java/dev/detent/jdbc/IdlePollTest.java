package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.jdbc.RecordedStatements.Sent;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A poll that finds nothing is one query, which uses the index of due times however many workflows there are. */
class IdlePollTest extends OnEngine {
    private final List<Sent> sent = new CopyOnWriteArrayList<>();

    private WorkflowEngine engineWith(int workflows) {
        var engine = open(WorkflowEngine.builder(new RecordedStatements(sent).of(database.pool()))
                .withoutWorkers());
        IntStream.range(0, workflows)
                .forEach(number ->
                        engine.register(quickJob("job" + number), settings -> settings.outbox(message -> {})));
        return engine;
    }

    private List<Sent> poll(WorkflowEngine engine) {
        // The first run also announces the node for each workflow, which is done only a few times in a lease.
        engine.runDueWork();
        sent.clear();
        engine.runDueWork();
        // The first use of a connection checks for a pooler, which is no part of the poll.
        return sent.stream().filter(statement -> !statement.text().isEmpty()).toList();
    }

    @Test
    void twentyWorkflowsCostTheSameStatementsAsOne() {
        List<String> forOne = poll(engineWith(1)).stream().map(Sent::text).toList();

        // On MySQL and MariaDB a statement repeats its query for each workflow.
        UnaryOperator<String> firstQuery = text -> kind.isMySqlOrMariaDb() ? text.split(" UNION ALL ")[0] : text;
        assertThat(poll(engineWith(20)))
                .map(Sent::text)
                .map(firstQuery)
                .isEqualTo(forOne.stream().map(firstQuery).toList());
        assertThat(forOne).filteredOn(text -> text.contains("detent_work")).hasSize(1);
        // Unlike a poll of the workers, runDueWork() also looks for instances of other versions.
        assertThat(forOne).filteredOn(text -> text.contains("detent_")).hasSize(2);
    }

    @Test
    void theQueryUsesTheIndexOfALargeTable() throws SQLException {
        var engine = engineWith(20);
        String rows = """
                INSERT INTO detent_work (workflow, id, kind, item, name, version, last_snapshot, due_at)
                WITH RECURSIVE digits (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM digits WHERE n < 223),
                    numbers (n) AS (SELECT 1 + high.n * 224 + low.n FROM digits high, digits low)
                SELECT concat('job', n %% 20), concat('', n),
                    CASE n %% 3 WHEN 0 THEN 'TIMER' WHEN 1 THEN 'TASK' ELSE 'MESSAGE' END,
                    'item', 'name', 1, '', %d + n FROM numbers""";
        database.execute(rows.formatted(clock.millis()));

        Sent query = poll(engine).stream()
                .filter(statement -> statement.text().contains("detent_work"))
                .findFirst()
                .orElseThrow();

        assertUsesIndex(query);
        database.execute(kind.isMySqlOrMariaDb() ? "ANALYZE TABLE detent_work" : "ANALYZE detent_work");
        assertUsesIndex(query);
    }

    private void assertUsesIndex(Sent query) throws SQLException {
        if (kind == TestDatabase.Kind.MYSQL) {
            // MySQL runs the subqueries while it plans, and shows no plan for them.
            assertThat(rowsReadBy(query)).isBetween(1L, 200L);
            return;
        }
        boolean isSqlite = kind == TestDatabase.Kind.SQLITE;
        StringBuilder plan = new StringBuilder();
        try (Connection connection = database.connect();
                PreparedStatement explain = connection.prepareStatement((isSqlite
                                ? "EXPLAIN QUERY PLAN "
                                : kind.isMySqlOrMariaDb() ? "EXPLAIN FORMAT=JSON " : "EXPLAIN ")
                        + query.text())) {
            for (int i = 0; i < query.values().size(); i++) {
                explain.setObject(i + 1, query.values().get(i));
            }
            ResultSet rows = explain.executeQuery();
            while (rows.next()) {
                plan.append(rows.getString(rows.getMetaData().getColumnCount())).append('\n');
            }
        }
        assertThat(plan.toString())
                .containsPattern(
                        switch (kind) {
                            case SQLITE ->
                                "SEARCH w USING INDEX detent_work_due \\(workflow=\\? AND kind=\\? AND due_at";
                            case POSTGRESQL ->
                                "Index Scan using detent_work_due on detent_work w .*\\n.*Index Cond:"
                                        + " .*workflow.*kind.*due_at <=";
                            case MYSQL, MARIADB ->
                                "(?s)\"access_type\": \"range\",.{0,600}\"key\": \"detent_work_due\"";
                        })
                .doesNotContain("Seq Scan", "SCAN w", "SCAN e");
    }

    private long rowsReadBy(Sent query) throws SQLException {
        try (Connection connection = database.connect();
                PreparedStatement poll = connection.prepareStatement(query.text())) {
            for (int i = 0; i < query.values().size(); i++) {
                poll.setObject(i + 1, query.values().get(i));
            }
            poll.execute();
            ResultSet counters = connection.createStatement().executeQuery("SHOW SESSION STATUS LIKE 'Handler_read%'");
            long reads = 0;
            while (counters.next()) {
                reads += counters.getLong(2);
            }
            return reads;
        }
    }
}
