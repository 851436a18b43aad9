package dev.detent.internal.sql.dialect;

import dev.detent.internal.diagnostic.Causes;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the error codes of MySQL and MariaDB. Their SQLSTATEs are too coarse, and differ between the drivers. */
final class MySqlFailures {
    private static final int ROW_HAS_CHANGED = 1020;
    private static final int PACKET_TOO_LARGE = 1153;
    private static final int LOCK_WAIT_TIMEOUT = 1205;
    private static final int DEADLOCK = 1213;
    private static final int QUERY_INTERRUPTED = 1317;
    private static final int LOCK_NOT_AVAILABLE = 3572;

    /** No statement has more bytes than this beside those of its values. */
    private static final int MAX_TEXT_BYTES = 1_024;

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
            PACKET_TOO_LARGE,
            LOCK_WAIT_TIMEOUT,
            DEADLOCK,
            1290,
            QUERY_INTERRUPTED,
            1406,
            1792,
            LOCK_NOT_AVAILABLE,
            3819,
            4025);

    private MySqlFailures() {}

    static FailureKind classify(SQLException failure) {
        return switch (failure.getErrorCode()) {
            case ROW_HAS_CHANGED, DEADLOCK -> FailureKind.LOST_TO_ANOTHER;
            case LOCK_WAIT_TIMEOUT, LOCK_NOT_AVAILABLE -> FailureKind.LOCK_TIMEOUT;
            // The server also ends the connection, but another connection would fare no better.
            case PACKET_TOO_LARGE -> FailureKind.OTHER;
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

    /**
     * Returns the real cause if a connection was lost to a statement that is too large. The server closes the
     * connection while the driver is still sending, so the driver may never read the server's error.
     */
    static SQLException blamingSize(SQLException failure, List<?> values, long maxPacketBytes) {
        return classify(failure) == FailureKind.CONNECTION_LOST && bytesOf(values) + MAX_TEXT_BYTES > maxPacketBytes
                ? new SQLException("the statement is larger than max_allowed_packet", "HY000", PACKET_TOO_LARGE)
                : failure;
    }

    /** Returns the size of values in a statement, in which a quote or a backslash is escaped. */
    private static long bytesOf(@Nullable Object value) {
        if (value instanceof List<?> items) {
            return items.stream().mapToLong(MySqlFailures::bytesOf).sum();
        }
        return value instanceof String text
                ? text.getBytes(StandardCharsets.UTF_8).length
                        + text.chars()
                                .filter(each -> "'\"\\".indexOf(each) >= 0)
                                .count()
                : Long.BYTES;
    }

    /** MySQL's driver reports its own cancellation with neither a code nor an SQLSTATE. */
    private static boolean isCancelledByDriver(Throwable failure) {
        return Causes.chainOf(failure)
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
