package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlite.SQLiteDataSource;

/** Opens an engine on a new SQLite file that another node has locked. */
class BusyFileTest {
    private final AtomicInteger refusals = new AtomicInteger();
    private String url;
    private Connection otherNode;

    @BeforeEach
    void lockTheFile(@TempDir Path folder) throws SQLException {
        url = "jdbc:sqlite:" + folder.resolve("new.db");
        otherNode = DriverManager.getConnection(url);
        otherNode.createStatement().execute("BEGIN EXCLUSIVE");
    }

    @AfterEach
    void unlockTheFile() throws SQLException {
        otherNode.close();
    }

    @Test
    void anEngineOpensOnceTheLockIsGone() {
        WorkflowEngine.builder(unlockedAfter(2)).build().close();

        assertThat(refusals).hasValue(2);
    }

    @Test
    void aLockThatStaysIsReported() {
        assertThatThrownBy(() ->
                        WorkflowEngine.builder(unlockedAfter(Integer.MAX_VALUE)).build())
                .isInstanceOf(StoreException.class)
                .hasMessageContainingAll("cannot open the database", "locked");
    }

    private DataSource unlockedAfter(int count) {
        SQLiteDataSource source = new SQLiteDataSource() {
            @Override
            public Connection getConnection() throws SQLException {
                try {
                    return super.getConnection();
                } catch (SQLException refusal) {
                    if (refusals.incrementAndGet() == count) {
                        otherNode.close();
                    }
                    throw refusal;
                }
            }
        };
        source.setUrl(url + "?journal_mode=WAL&busy_timeout=1");
        return source;
    }
}
