package dev.detent.internal.sql.dialect;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.util.Set;

/** Reads the SQLSTATEs that the SQL standard defines. A pool or a wrapper can report them on any database. */
final class StandardFailures {
    static final String CONNECTION_FAILURE = "08006";

    private static final String SERIALIZATION_FAILURE = "40001";
    private static final String COMPLETION_UNKNOWN = "40003";
    private static final String UNKNOWN_STATEMENT_NAME = "26000";

    /** The classes of SQLSTATE that can follow a commit's success: no state, and faults of a connection or a driver. */
    private static final Set<String> INCONCLUSIVE_CLASSES = Set.of("", "08", "HY");

    private StandardFailures() {}

    static FailureKind classify(SQLException failure) {
        if (SERIALIZATION_FAILURE.equals(failure.getSQLState())) {
            return FailureKind.LOST_TO_ANOTHER;
        }
        if (isConnectionLost(failure)) {
            return FailureKind.CONNECTION_LOST;
        }
        return UNKNOWN_STATEMENT_NAME.equals(failure.getSQLState()) ? FailureKind.STATEMENT_UNKNOWN : FailureKind.OTHER;
    }

    static boolean isConnectionLost(SQLException failure) {
        return classOf(failure).equals("08") || failure instanceof SQLRecoverableException;
    }

    static boolean isRejectedCommit(SQLException failure) {
        return !(INCONCLUSIVE_CLASSES.contains(classOf(failure))
                || isConnectionLost(failure)
                || COMPLETION_UNKNOWN.equals(failure.getSQLState()));
    }

    /** Returns the first two characters of the SQLSTATE, or none if the failure has no SQLSTATE. */
    static String classOf(SQLException failure) {
        String state = requireNonNullElse(failure.getSQLState(), "");
        return state.substring(0, Math.min(2, state.length()));
    }

    /** Returns the meaning of the failure's class of SQLSTATE. */
    static String summary(SQLException failure) {
        return switch (classOf(failure)) {
            case "08" -> "the connection was lost";
            case "22" -> "a value was rejected";
            case "23" -> "a constraint was violated";
            case "40" -> "the transaction was rolled back";
            default -> "an error was reported";
        };
    }

    /** Returns the name of the exception behind a failure that the database did not send. */
    static String origin(SQLException failure) {
        Throwable cause = failure.getCause();
        return (cause instanceof IOException ? cause : failure).getClass().getName();
    }
}
