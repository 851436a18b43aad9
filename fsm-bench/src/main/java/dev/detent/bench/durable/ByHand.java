package dev.detent.bench.durable;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;

/** The least that a service could write: one UPDATE and one INSERT in a transaction. It reads nothing. */
final class ByHand implements DurableSubject {
    @Override
    public String name() {
        return "by-hand";
    }

    @Override
    public Running start(Scratch database, int orders) throws SQLException {
        database.execute("CREATE TABLE orders (id TEXT PRIMARY KEY, state TEXT NOT NULL, revision BIGINT NOT NULL)");
        database.execute("""
                CREATE TABLE order_history (id TEXT NOT NULL, revision BIGINT NOT NULL, event TEXT NOT NULL,
                    happened_at BIGINT NOT NULL, PRIMARY KEY (id, revision))""");
        database.execute("INSERT INTO orders VALUES ('0', 'Created', 0)");
        database.multiply("orders", "state, revision", orders);
        return new Running() {
            @Override
            public void run(List<Event> events) throws SQLException {
                for (Event event : events) {
                    apply(database.pool, event);
                }
            }

            @Override
            public boolean stopAndCheck(long operations) throws SQLException {
                return database.number("SELECT sum(revision) FROM orders") == operations
                        && database.number("SELECT count(*) FROM order_history") == operations;
            }
        };
    }

    private static void apply(DataSource pool, Event event) throws SQLException {
        try (Connection connection = pool.getConnection();
                PreparedStatement update = connection.prepareStatement(
                        "UPDATE orders SET state = ?, revision = revision + 1 WHERE id = ? AND revision = ?");
                PreparedStatement insert =
                        connection.prepareStatement("INSERT INTO order_history VALUES (?, ?, ?, ?)")) {
            connection.setAutoCommit(false);
            update.setString(1, STATES.get((event.revision() + 1) % STATES.size()));
            update.setString(2, event.id());
            update.setLong(3, event.revision());
            update.executeUpdate();
            insert.setString(1, event.id());
            insert.setLong(2, event.revision() + 1L);
            insert.setString(3, event.name());
            insert.setLong(4, System.currentTimeMillis());
            insert.executeUpdate();
            connection.commit();
        }
    }
}
