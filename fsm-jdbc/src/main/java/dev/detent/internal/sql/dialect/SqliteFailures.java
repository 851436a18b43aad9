package dev.detent.internal.sql.dialect;

import java.sql.SQLException;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads SQLite's error codes and messages. SQLite's driver gives no SQLSTATE. */
final class SqliteFailures {
    static final int ERROR = 1;
    static final int LOCKED = 6;

    private static final int BUSY = 5;
    private static final int CONSTRAINT = 19;

    private static final Pattern MESSAGE = Pattern.compile("(\\[SQLITE_\\w+][^(]*) \\((.*)\\)", Pattern.DOTALL);

    /** SQLite's general error code also covers functions, which quote their arguments. These messages do not. */
    private static final Pattern ERROR_WITHOUT_DATA = Pattern.compile(
            "no such (table|column|savepoint): [\\w.]+|table \\w+ has no column named \\w+|cannot [a-z -]+");

    private SqliteFailures() {}

    static FailureKind classify(SQLException failure) {
        return failure.getErrorCode() == BUSY || failure.getErrorCode() == LOCKED
                ? FailureKind.BUSY
                : StandardFailures.classify(failure);
    }

    /**
     * Returns whether nothing was committed. A busy database does not show that: the driver's commit also begins the
     * next transaction, and that may be the part which failed.
     */
    static boolean isRejectedCommit(SQLException failure) {
        return failure.getErrorCode() == CONSTRAINT || StandardFailures.isRejectedCommit(failure);
    }

    /**
     * Returns a message for the failure that quotes no data.
     *
     * @param isInSchema tells whether a text is a literal in the schema, as a trigger's fixed message is
     */
    static String safeText(SQLException failure, Predicate<String> isInSchema) {
        Matcher parts = MESSAGE.matcher(String.valueOf(failure.getMessage()));
        if (!parts.matches()) {
            return StandardFailures.summary(failure) + ", by " + StandardFailures.origin(failure);
        }
        String detail = parts.group(2);
        boolean isSafe = parts.group(1).startsWith("[SQLITE_CONSTRAINT_TRIGGER]")
                ? isInSchema.test(detail)
                : failure.getErrorCode() != ERROR
                        || ERROR_WITHOUT_DATA.matcher(detail).matches();
        return parts.group(1) + " (" + (isSafe ? detail : RedactedException.WITHHELD) + ")";
    }
}
