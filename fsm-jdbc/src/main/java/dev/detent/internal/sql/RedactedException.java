package dev.detent.internal.sql;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Stands in for a driver's exception, whose message, causes and next exceptions may quote an instance's data. It keeps
 * the SQLSTATE, the error code and the stack trace. A trigger or a function can put any value into a message, in any
 * form, so text is not searched for data: it is kept only where its origin shows that it has none.
 */
final class RedactedException extends SQLException {
    private static final long serialVersionUID = 1L;

    private static final String WITHHELD = "the message is withheld, as it may quote data";

    /** The classes of SQLSTATE in which PostgreSQL's own primary message names only tables, roles and the like. */
    private static final Set<String> POSTGRES_CLASSES_WITHOUT_DATA =
            Set.of("08", "0A", "23", "25", "26", "28", "3D", "3F", "40", "42", "53", "54", "55", "57", "58");

    private static final Pattern SQLITE_MESSAGE = Pattern.compile("(\\[SQLITE_\\w+][^(]*) \\((.*)\\)", Pattern.DOTALL);

    /** SQLite's general error code also covers functions, which quote their arguments. These messages do not. */
    private static final Pattern SQLITE_ERROR_WITHOUT_DATA = Pattern.compile(
            "no such (table|column|savepoint): [\\w.]+|table \\w+ has no column named \\w+|cannot [a-z -]+");

    private RedactedException(String message, SQLException original) {
        super(
                message,
                original.getSQLState() == null && Dialect.isConnectionLost(original) ? "08006" : original.getSQLState(),
                original.getErrorCode());
        setStackTrace(original.getStackTrace());
    }

    static SQLException of(SQLException failure) {
        return of(failure, text -> false);
    }

    /**
     * Returns a copy of the failure without any text that may quote data.
     *
     * @param isInSchema tells whether a text is a literal in SQLite's schema, as a trigger's fixed message is
     */
    static SQLException of(SQLException failure, Predicate<String> isInSchema) {
        if (failure instanceof RedactedException || failure instanceof NoConnectionException) {
            return failure;
        }
        // A failed batch only wraps the error of its statement.
        SQLException first = requireNonNullElse(failure.getNextException(), failure);
        String text =
                sqliteText(first, isInSchema).or(() -> postgresText(first)).orElseGet(() -> driverText(first));
        String state = first.getSQLState() == null ? "" : " (SQLSTATE " + first.getSQLState() + ")";
        SQLException redacted = new RedactedException(text + state, first);
        for (Throwable other : failure.getSuppressed()) {
            if (other instanceof SQLException suppressed) {
                redacted.addSuppressed(of(suppressed));
            }
        }
        return redacted;
    }

    private static Optional<String> sqliteText(SQLException failure, Predicate<String> isInSchema) {
        Matcher parts = SQLITE_MESSAGE.matcher(String.valueOf(failure.getMessage()));
        if (!parts.matches()) {
            return Optional.empty();
        }
        String detail = parts.group(2);
        boolean isSafe = parts.group(1).startsWith("[SQLITE_CONSTRAINT_TRIGGER]")
                ? isInSchema.test(detail)
                : failure.getErrorCode() != Dialect.SQLITE_ERROR
                        || SQLITE_ERROR_WITHOUT_DATA.matcher(detail).matches();
        return Optional.of(parts.group(1) + " (" + (isSafe ? detail : WITHHELD) + ")");
    }

    /**
     * Returns a safe message for an error that PostgreSQL's server sent, or empty for any other failure. The text of an
     * error that has a context is withheld, because it may come from a user's function.
     */
    private static Optional<String> postgresText(SQLException failure) {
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
                                    && POSTGRES_CLASSES_WITHOUT_DATA.contains(Dialect.classOf(failure))
                            ? String.valueOf(fields.call(error, "getMessage"))
                            : kindOf(failure) + "; " + WITHHELD + ", and is in the server's log");
        } catch (SQLException unreadable) {
            return Optional.empty();
        }
    }

    private static String driverText(SQLException failure) {
        Throwable cause = failure.getCause();
        return kindOf(failure) + ", by "
                + (cause instanceof IOException ? cause : failure).getClass().getName();
    }

    private static String kindOf(SQLException failure) {
        return switch (Dialect.classOf(failure)) {
            case "08" -> "the connection was lost";
            case "22" -> "a value was rejected";
            case "23" -> "a constraint was violated";
            case "40" -> "the transaction was rolled back";
            case "55" -> "a lock or another object was not available";
            case "57" -> "the statement was stopped";
            case "P0" -> "a trigger or a function raised an error";
            default -> "an error was reported";
        };
    }
}
