package dev.detent.internal.sql.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.sql.connection.OptionalClass;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.Optional;
import java.util.Set;

/** Reads PostgreSQL's SQLSTATEs and messages. */
final class PostgresFailures {
    static final String RESOLUTION_UNKNOWN = "08007";

    private static final String UNTRANSLATABLE_CHARACTER = "22P05";
    private static final String UNIQUE_VIOLATION = "23505";
    private static final String IDLE_IN_TRANSACTION_TIMEOUT = "25P03";
    private static final String DEADLOCK = "40P01";
    private static final String DUPLICATE_STATEMENT_NAME = "42P05";
    private static final String LOCK_NOT_AVAILABLE = "55P03";
    private static final String QUERY_CANCELLED = "57014";

    /** The prefix of the SQLSTATEs with which the server ends or refuses a session. */
    private static final String SESSION_ENDED = "57P";

    /** The classes of SQLSTATE for faults of the server, which can follow a commit's success. */
    private static final Set<String> INCONCLUSIVE_CLASSES = Set.of("53", "57", "58", "XX");

    /** The classes of SQLSTATE in which PostgreSQL's own primary message names only tables, roles and the like. */
    private static final Set<String> CLASSES_WITHOUT_DATA =
            Set.of("08", "0A", "23", "25", "26", "28", "3D", "3F", "40", "42", "53", "54", "55", "57", "58");

    private PostgresFailures() {}

    static FailureKind classify(SQLException failure) {
        String state = requireNonNullElse(failure.getSQLState(), "");
        return switch (state) {
            case DEADLOCK -> FailureKind.LOST_TO_ANOTHER;
            case IDLE_IN_TRANSACTION_TIMEOUT -> FailureKind.CONNECTION_LOST;
            case LOCK_NOT_AVAILABLE -> FailureKind.LOCK_TIMEOUT;
            case QUERY_CANCELLED -> FailureKind.CANCELLED;
            default ->
                state.startsWith(SESSION_ENDED) ? FailureKind.CONNECTION_LOST : StandardFailures.classify(failure);
        };
    }

    static boolean isRejectedCommit(SQLException failure) {
        return StandardFailures.isRejectedCommit(failure)
                && !INCONCLUSIVE_CLASSES.contains(StandardFailures.classOf(failure))
                && classify(failure) != FailureKind.CONNECTION_LOST;
    }

    static boolean isUniqueViolation(SQLException failure) {
        return UNIQUE_VIOLATION.equals(failure.getSQLState());
    }

    /** Returns whether the server's session has other prepared statements than the driver believes. */
    static boolean isStatementNameMixedUp(SQLException failure) {
        return DUPLICATE_STATEMENT_NAME.equals(failure.getSQLState())
                || classify(failure) == FailureKind.STATEMENT_UNKNOWN;
    }

    /** Goes by the server's routine, because the warning has no SQLSTATE of its own and its text is translated. */
    static boolean isCanceledWaitForStandby(SQLWarning warning) throws SQLException {
        OptionalClass type =
                OptionalClass.find("org.postgresql.util.PSQLWarning", warning).orElse(null);
        OptionalClass fields = OptionalClass.find("org.postgresql.util.ServerErrorMessage", warning)
                .orElse(null);
        return type != null
                && fields != null
                && type.type.isInstance(warning)
                && "SyncRepWaitForLSN".equals(fields.call(type.get(warning, "getServerErrorMessage"), "getRoutine"));
    }

    /** Returns a message for the failure that quotes no data. */
    static String safeText(SQLException failure) {
        return serverText(failure).orElseGet(() -> summary(failure) + ", by " + StandardFailures.origin(failure));
    }

    /**
     * Returns a safe message for an error that the server sent, or empty for any other failure. The text of an error
     * that has a context is withheld, because it may come from a user's function.
     */
    private static Optional<String> serverText(SQLException failure) {
        OptionalClass exception =
                OptionalClass.find("org.postgresql.util.PSQLException", failure).orElse(null);
        OptionalClass fields = OptionalClass.find("org.postgresql.util.ServerErrorMessage", failure)
                .orElse(null);
        if (exception == null || fields == null || !exception.type.isInstance(failure)) {
            return Optional.empty();
        }
        try {
            Object error = exception.call(failure, "getServerErrorMessage");
            if (error == null) {
                return Optional.empty();
            }
            return Optional.of(
                    fields.call(error, "getWhere") == null
                                    && CLASSES_WITHOUT_DATA.contains(StandardFailures.classOf(failure))
                            ? String.valueOf(fields.call(error, "getMessage"))
                            : summary(failure) + "; " + RedactedException.WITHHELD + ", and is in the server's log");
        } catch (SQLException unreadable) {
            return Optional.empty();
        }
    }

    private static String summary(SQLException failure) {
        if (UNTRANSLATABLE_CHARACTER.equals(failure.getSQLState())) {
            return "an id, a key or a name has a character that the database's encoding lacks";
        }
        return switch (StandardFailures.classOf(failure)) {
            case "55" -> "a lock or another object was not available";
            case "57" -> "the statement was stopped";
            case "P0" -> "a trigger or a function raised an error";
            default -> StandardFailures.summary(failure);
        };
    }
}
