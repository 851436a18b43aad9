package dev.detent.spring.autoconfigure;

import dev.detent.jdbc.WorkflowStore;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.Ordered;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.transaction.ConfigurableTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.transaction.support.AbstractTransactionStatus;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionSynchronizationUtils;

/** Runs the stores' callbacks at the end of one manager's transactions, closer to the commit than the application's. */
final class TransactionPhases implements TransactionExecutionListener {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowStore.class);

    private enum Phase {
        OPEN,
        /** The last check has run. The manager may still be flushing, or the database may have committed already. */
        COMMITTING,
        ENDED
    }

    /**
     * Marks a transaction that has no {@link Completion} once its commit has begun. Spring calls it active until its
     * {@code afterCommit} callbacks have run, although nothing that they write is committed with it.
     */
    private static final TransactionSynchronization COMMIT_MARK = new TransactionSynchronization() {};

    /**
     * Carries a check for a transaction that has no {@link Completion}. Spring registers equal callbacks once.
     *
     * @param isAnnounced whether the manager announces its commits, so that the check can follow all other callbacks
     */
    private record LastCheck(Runnable check, boolean isAnnounced) implements TransactionSynchronization {
        @Override
        public void beforeCommit(boolean isReadOnly) {
            if (!isAnnounced) {
                check.run();
            }
        }
    }

    /**
     * The completion of each of this thread's transactions. It is registered when the transaction begins, because a
     * callback that is registered within a transaction of another manager would run at the end of that one. A global
     * transaction has none, and neither has one whose manager announces nothing. Spring does not announce that it has
     * unbound a holder, so the keys are weak.
     */
    private static final ThreadLocal<Map<ConnectionHolder, Completion>> COMPLETIONS =
            ThreadLocal.withInitial(WeakHashMap::new);

    private final StoreDataSource source;
    private final boolean isListening;

    TransactionPhases(PlatformTransactionManager manager, StoreDataSource source) {
        this.source = source;
        isListening = manager instanceof ConfigurableTransactionManager;
        if (manager instanceof ConfigurableTransactionManager configurable) {
            configurable.addListener(this);
        }
    }

    /**
     * Returns whether it is too late to join this thread's transaction. Spring's own flags are the second choice: they
     * may be those of another manager's transaction, and are reset once a callback has asked for a transaction.
     */
    static boolean isTooLateToJoin(StoreDataSource source) {
        return completionOf(source)
                .map(completion -> completion.phase != Phase.OPEN)
                .orElseGet(() -> TransactionSynchronizationManager.isActualTransactionActive()
                        && (!TransactionSynchronizationManager.isSynchronizationActive()
                                || TransactionSynchronizationManager.getSynchronizations()
                                        .contains(COMMIT_MARK)));
    }

    /** Returns whether this thread's transaction is known to be open, whatever Spring's own flags say. */
    boolean isKnownToBeOpen() {
        return isIn(Phase.OPEN);
    }

    /** Returns whether this thread is in the manager's commit, and so may still have uncommitted rows. */
    boolean isCommitting() {
        return isIn(Phase.COMMITTING);
    }

    /** Returns whether this thread's transaction is read-only. Spring's own flag may be that of another manager. */
    boolean isReadOnly() {
        return completionOf(source)
                .map(completion -> completion.isReadOnly)
                .orElseGet(TransactionSynchronizationManager::isCurrentTransactionReadOnly);
    }

    private boolean isIn(Phase phase) {
        return completionOf(source)
                .filter(completion -> completion.phase == phase)
                .isPresent();
    }

    private static Optional<Completion> completionOf(StoreDataSource source) {
        return source.holder().map(holder -> COMPLETIONS.get().get(holder));
    }

    @Override
    public void afterBegin(TransactionExecution transaction, @Nullable Throwable failure) {
        if (failure == null && isOutermost(transaction)) {
            source.holder().ifPresent(holder -> COMPLETIONS.get().put(holder, newCompletion()));
        }
    }

    @Override
    public void beforeCommit(TransactionExecution transaction) {
        if (isOutermost(transaction)) {
            completionOf(source)
                    .ifPresentOrElse(
                            completion -> beginCommit(transaction, completion),
                            TransactionPhases::beginCommitWithoutCompletion);
        }
    }

    private static void beginCommitWithoutCompletion() {
        for (TransactionSynchronization callback : TransactionSynchronizationManager.getSynchronizations()) {
            if (callback instanceof LastCheck last) {
                last.check().run();
            }
        }
        TransactionSynchronizationManager.registerSynchronization(COMMIT_MARK);
    }

    private void beginCommit(TransactionExecution transaction, Completion completion) {
        boolean hasStoreTakenPart = !completion.checks.isEmpty();
        if (hasStoreTakenPart
                && transaction instanceof AbstractTransactionStatus status
                && status.isGlobalRollbackOnly()) {
            // If a callback before the commit has set rollback-only, Spring commits, and yet reports a rollback.
            rollBack(source.boundConnection());
        } else {
            completion.checks.forEach(Runnable::run);
        }
        completion.checks.clear();
        completion.phase = Phase.COMMITTING;
    }

    private static boolean isOutermost(TransactionExecution transaction) {
        return transaction.isNewTransaction() && TransactionSynchronizationManager.isSynchronizationActive();
    }

    /** Runs the check just before this thread's transaction commits, unless an equal check will run then. */
    void runBeforeCommit(Runnable check) {
        completionOf(source)
                .ifPresentOrElse(
                        completion -> completion.checks.add(check),
                        () -> TransactionSynchronizationManager.registerSynchronization(
                                new LastCheck(check, isListening)));
    }

    /** Runs the callback once this thread's transaction, which has the connection, has ended in the database. */
    void runAfterCompletion(Connection connection, Runnable callback) {
        completionOf(source)
                .orElseGet(TransactionPhases::newCompletion)
                .callbacks
                .add(new TransactionSynchronization() {
                    @Override
                    public void afterCompletion(int status) {
                        if (status == STATUS_UNKNOWN) {
                            // Spring does not end a transaction whose commit has failed. After a violation of a
                            // deferred key, SQLite keeps that transaction open, with its rows and its lock.
                            rollBack(connection);
                        }
                        callback.run();
                    }
                });
    }

    private static void rollBack(Connection connection) {
        try {
            connection.rollback();
        } catch (SQLException ended) {
            LOG.debug("a transaction that must not commit could not be rolled back", ended);
        }
    }

    private static Completion newCompletion() {
        Completion completion = new Completion();
        TransactionSynchronizationManager.registerSynchronization(completion);
        return completion;
    }

    /** The phase of one transaction, and what the stores run at its end. It precedes the application's callbacks. */
    private static final class Completion implements TransactionSynchronization {
        final Set<Runnable> checks = new LinkedHashSet<>();
        final List<TransactionSynchronization> callbacks = new ArrayList<>();
        final boolean isReadOnly = TransactionSynchronizationManager.isCurrentTransactionReadOnly();
        Phase phase = Phase.OPEN;

        @Override
        public int getOrder() {
            return Ordered.HIGHEST_PRECEDENCE;
        }

        @Override
        public void afterCommit() {
            phase = Phase.ENDED;
        }

        @Override
        public void afterCompletion(int status) {
            phase = Phase.ENDED;
            TransactionSynchronizationUtils.invokeAfterCompletion(callbacks, status);
            checks.clear();
            callbacks.clear();
        }
    }
}
