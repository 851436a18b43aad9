package dev.detent.internal.sql.connection;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Caches prepared statements, for a driver that does not, because compiling a statement takes longer than running it.
 * The statements are prepared on the connection behind the pool's wrapper, so they stay open when the connection goes
 * back to the pool, and close with the connection. Only the thread that has borrowed a connection touches its
 * statements. A pool may unwrap to its own wrapper, and then close the statements sooner.
 */
public final class StatementCache implements StatementSource {
    private final IdentityHashMap<Connection, Map<String, PreparedStatement>> kept = new IdentityHashMap<>();

    @Override
    public <T> T use(Connection connection, String text, Use<T> use) throws SQLException {
        Connection physical = Wrappers.unwrap(connection, Connection.class).orElse(null);
        if (physical == null) {
            return FRESH.use(connection, text, use);
        }
        Map<String, PreparedStatement> own = statementsOf(physical);
        PreparedStatement known = own.remove(text);
        PreparedStatement prepared = known != null && !known.isClosed() ? known : physical.prepareStatement(text);
        try {
            T result = use.of(prepared);
            own.put(text, prepared);
            return result;
        } catch (SQLException | RuntimeException failure) {
            prepared.close();
            throw failure;
        }
    }

    private synchronized Map<String, PreparedStatement> statementsOf(Connection physical) throws SQLException {
        if (!kept.containsKey(physical)) {
            for (Connection other : List.copyOf(kept.keySet())) {
                if (other.isClosed()) {
                    kept.remove(other);
                }
            }
        }
        return kept.computeIfAbsent(physical, fresh -> new HashMap<>());
    }
}
