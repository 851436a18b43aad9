package dev.detent.jdbc;

import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;

/** Stands between a store and its real connections, so that a test can watch commits and break them. */
final class Wire {
    /** What happens in place of a commit. */
    interface Commit {
        void run(Connection real) throws SQLException;
    }

    final AtomicInteger commits = new AtomicInteger();
    final AtomicInteger connectionRequests = new AtomicInteger();
    final AtomicInteger borrowed = new AtomicInteger();
    final Queue<Commit> nextCommits = new ConcurrentLinkedQueue<>();
    final DataSource source;
    /** Whether {@link #nextCommits} passes over the commit that locks an instance, and waits for that of its step. */
    volatile boolean skipsLocks = true;

    volatile boolean down;
    volatile CompletableFuture<Void> connectionsWaitFor = CompletableFuture.completedFuture(null);
    volatile int maxConnectionRequests = Integer.MAX_VALUE;
    volatile Runnable beforeConnecting = () -> {};

    Wire(DataSource pool) {
        source = (DataSource) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {DataSource.class}, (proxy, method, arguments) -> {
                    if (connectionRequests.incrementAndGet() > maxConnectionRequests || down) {
                        throw lost();
                    }
                    connectionsWaitFor.join();
                    beforeConnecting.run();
                    return watched(pool.getConnection());
                });
    }

    static SQLException lost() {
        return new SQLException("the connection was lost", "08006");
    }

    private Connection watched(Connection real) {
        borrowed.incrementAndGet();
        AtomicBoolean open = new AtomicBoolean(true);
        return (Connection) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Connection.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("commit")) {
                        commits.incrementAndGet();
                        requireNonNullElse(
                                        nextCommits.isEmpty() || (skipsLocks && isLocking(real))
                                                ? null
                                                : nextCommits.poll(),
                                        (Commit) Connection::commit)
                                .run(real);
                        return null;
                    }
                    if (method.getName().equals("close") && open.getAndSet(false)) {
                        borrowed.decrementAndGet();
                    }
                    try {
                        return method.invoke(real, arguments);
                    } catch (InvocationTargetException thrown) {
                        throw thrown.getCause();
                    }
                });
    }

    private static boolean isLocking(Connection real) throws SQLException {
        try (Statement statement = real.createStatement();
                ResultSet locks = statement.executeQuery("SELECT 1 FROM detent_lock")) {
            return locks.next();
        }
    }

    /** Holds the next commit back until the future that this gives is completed. */
    CompletableFuture<Void> holdNextCommit() {
        CompletableFuture<Void> release = new CompletableFuture<>();
        nextCommits.add(real -> {
            release.join();
            real.commit();
        });
        return release;
    }
}
