package dev.detent.internal.sql.dialect;

import java.sql.SQLException;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the error codes of MySQL and MariaDB. Their SQLSTATEs are too coarse, and differ between the drivers. */
final class MySqlFailures {
    private static final int ROW_HAS_CHANGED = 1020;
    private static final int LOCK_WAIT_TIMEOUT = 1205;
    private static final int DEADLOCK = 1213;
    private static final int QUERY_INTERRUPTED = 1317;

    /** The server is shutting down, has killed the connection, or has found it idle for too long. */
    private static final Set<Integer> SESSION_ENDED = Set.of(1053, 1927, 3169, 4031);

    /** The errors whose messages name only tables, columns, users and limits. */
    private static final Set<Integer> WITHOUT_DATA = Set.of(
            ROW_HAS_CHANGED,
            1036,
            1040,
            1044,
            1045,
            1046,
            1049,
            1054,
            1114,
            1142,
            1143,
            1146,
            1153,
            LOCK_WAIT_TIMEOUT,
            DEADLOCK,
            1290,
            QUERY_INTERRUPTED,
            1406,
            1792,
            3819,
            4025);

    private MySqlFailures() {}

    static FailureKind classify(SQLException failure) {
        return switch (failure.getErrorCode()) {
            case ROW_HAS_CHANGED, DEADLOCK -> FailureKind.LOST_TO_ANOTHER;
            case LOCK_WAIT_TIMEOUT -> FailureKind.LOCK_TIMEOUT;
            case QUERY_INTERRUPTED -> FailureKind.CANCELLED;
            default ->
                failure instanceof RedactedException redacted
                        ? redacted.kind()
                        : SESSION_ENDED.contains(failure.getErrorCode())
                                ? FailureKind.CONNECTION_LOST
                                : isCancelledByDriver(failure)
                                        ? FailureKind.CANCELLED
                                        : StandardFailures.classify(failure);
        };
    }

    /** MySQL's driver reports its own cancellation with neither a code nor an SQLSTATE. */
    private static boolean isCancelledByDriver(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(own -> own.getClass().getSimpleName().equals("MySQLStatementCancelledException"));
    }

    /**
     * Returns a message for the failure that quotes no data. A trigger can signal any code, but only with an SQLSTATE
     * of its own choice. MariaDB's driver can be told to add the statement to a message, on further lines.
     */
    static String safeText(SQLException failure) {
        int code = failure.getErrorCode();
        if (WITHOUT_DATA.contains(code) && !StandardFailures.classOf(failure).equals("45")) {
            return String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
        }
        return StandardFailures.summary(failure)
                + (code > 0
                        ? " with the code " + code + "; " + RedactedException.WITHHELD
                        : ", by " + StandardFailures.origin(failure));
    }
}
