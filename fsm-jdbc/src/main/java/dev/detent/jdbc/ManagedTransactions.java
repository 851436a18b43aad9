package dev.detent.jdbc;

import java.sql.Connection;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A framework's transactions, which are bound to threads and use the engine's database. With them, a blocking call
 * joins the transaction that its thread is in. Any other step that runs a Java action, or that has a context, runs in a
 * new transaction, so what the action writes commits with the step. The Spring Boot starter implements this interface.
 */
public interface ManagedTransactions {
    /** Returns the transaction that this thread is in, unless there is none or it has begun to commit. */
    Optional<Transaction> current();

    /** Begins a transaction, and suspends any other that this thread is in until the new one has ended. */
    NewTransaction begin();

    /**
     * Makes a blocking call to a store. A framework may have bound a connection to the thread although no transaction
     * is open, and can here keep the call from waiting for a second one.
     */
    default <T> T aroundCall(Supplier<T> call) {
        return call.get();
    }

    /** A caller's transaction. */
    interface Transaction {
        Connection connection();

        boolean isReadOnly();

        /** Returns how long the transaction may still last, or empty if it has no time-out. Throws once it is over. */
        Optional<Duration> timeLeft();

        void setRollbackOnly();

        /**
         * Runs the check last before the commit. If it throws, the transaction is rolled back instead. Of checks that
         * are equal, only one needs to run. A check may call {@link #afterCompletion}.
         */
        void beforeCommit(Runnable check);

        /** Runs the callback once the transaction has been committed or rolled back. */
        void afterCompletion(Runnable callback);
    }

    /** A transaction that the store ends, with exactly one call of {@link #commit} or {@link #rollBack}. */
    interface NewTransaction {
        Connection connection();

        /** Runs the callback while the connection is still this transaction's, and after its end if possible. */
        void beforeRelease(Runnable callback);

        /** Sends the changes that the framework has kept in memory, and throws if the transaction cannot commit. */
        void flush();

        /**
         * Commits. The check runs after the last of the application's callbacks that come before the commit. If it
         * throws, the transaction is rolled back and the exception is passed on.
         */
        void commit(Runnable lastCheck);

        void rollBack();
    }
}
