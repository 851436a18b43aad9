package dev.detent.internal.sql.dialect;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** Runs a dialect's statements on one connection. Every value is a bound parameter, and every failure is redacted. */
public interface SqlRunner {
    /** Turns the current row into a value. */
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    Connection connection();

    /** Runs a statement without preparing it. */
    void execute(String statement) throws SQLException;

    /** Runs the statement, and returns the number of rows that it changed. */
    int update(String statement, Object... values) throws SQLException;

    /**
     * Sends the settings that were kept back and then the statements, which are joined by semicolons, in one round
     * trip. Returns the number of rows that the first of those statements changed.
     */
    int updateAfterSettings(String statements, Object... values) throws SQLException;

    <T> List<T> list(String query, RowReader<T> reader, Object... values) throws SQLException;

    boolean exists(String query, Object... values) throws SQLException;

    /**
     * Runs the checks and then the rest, in order. Stops and returns false if a check is not known to have changed its
     * row.
     */
    boolean runChecked(List<BatchStatement> checks, List<BatchStatement> rest) throws SQLException;

    /** Keeps a setting back until just before the next statement, so that the two may share a round trip. */
    void deferSetting(String setting);
}
