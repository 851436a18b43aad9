package dev.detent.spring.autoconfigure;

import dev.detent.jdbc.ManagedTransactions;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.UnexpectedRollbackException;
import org.springframework.transaction.jta.JtaTransactionManager;
import org.springframework.transaction.support.AbstractPlatformTransactionManager;
import org.springframework.transaction.support.ResourceTransactionManager;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** The transactions of one Spring transaction manager, on the data source that it manages. */
final class SpringManagedTransactions implements ManagedTransactions {
    private final PlatformTransactionManager manager;
    private final StoreDataSource source;
    private final TransactionPhases phases;

    /** Stands for each thread's own transaction. There is only one, so that the checks of all calls are equal. */
    private final Transaction joined = new Joined();

    /** Whether a transaction has given its connection back by {@code afterCompletion}, as Hibernate can be told to. */
    private boolean releasesEarly;

    /** Tries a transaction out, unless it would be a global one, which binds no resource and is trusted. */
    SpringManagedTransactions(PlatformTransactionManager manager, StoreDataSource source) {
        this.manager = manager;
        this.source = source;
        phases = new TransactionPhases(manager, source);
        if (!(manager instanceof JtaTransactionManager)) {
            template(TransactionDefinition.PROPAGATION_REQUIRES_NEW).executeWithoutResult(status -> {
                requireManagedDataSource();
                Connection connection = source.boundConnection();
                phases.runAfterCompletion(connection, () -> releasesEarly = isClosed(connection));
            });
        }
    }

    /**
     * Throws if the manager's transaction is that of another resource, or cannot be seen. A step's rows would then not
     * be committed with it. A wrapper whose transaction binds nothing may hide a manager of global transactions.
     */
    private void requireManagedDataSource() {
        boolean mayBeGlobal = !(manager instanceof AbstractPlatformTransactionManager)
                && TransactionSynchronizationManager.getResourceMap().isEmpty();
        if (!TransactionSynchronizationManager.isSynchronizationActive()
                || (source.holder().isEmpty() && !mayBeGlobal)) {
            throw new WorkflowSetupException(
                    "The primary transaction manager, a " + manager.getClass().getSimpleName()
                            + ", does not manage the data source in which the workflows are stored.",
                    "Mark the transaction manager of that data source as @Primary, and leave its synchronization on.");
        }
    }

    private static boolean isClosed(Connection connection) {
        try {
            return connection.isClosed();
        } catch (SQLException unusable) {
            return true;
        }
    }

    private TransactionTemplate template(int propagation) {
        TransactionTemplate template = new TransactionTemplate(manager);
        template.setPropagationBehavior(propagation);
        return template;
    }

    @Override
    public <T> T aroundCall(Supplier<T> call) {
        if (TransactionPhases.isTooLateToJoin(source)) {
            if (!phases.isCommitting()) {
                source.releaseWriteLock();
            }
            if (!TransactionSynchronizationManager.isSynchronizationActive()) {
                // In afterCompletion, a listener that has read has begun a transaction on the connection that is bound.
                return template(TransactionDefinition.PROPAGATION_NOT_SUPPORTED).execute(status -> call.get());
            }
        } else if (isOpenInView() || isOnlyInAnotherResourcesTransaction()) {
            return template(TransactionDefinition.PROPAGATION_REQUIRED).execute(status -> call.get());
        }
        return call.get();
    }

    /**
     * Returns whether the request's entity manager keeps its connection and its entities. In a transaction, a call uses
     * that connection, and locks the instance before the context is first loaded.
     */
    private boolean isOpenInView() {
        return !TransactionSynchronizationManager.isActualTransactionActive()
                && manager instanceof ResourceTransactionManager resources
                && TransactionSynchronizationManager.hasResource(resources.getResourceFactory());
    }

    /**
     * Returns whether the thread's transaction leaves the data source out. Spring binds a connection to that
     * transaction all the same, and the store would refuse to write on it. A holder that is not synchronized belongs to
     * a second JPA manager on the same data source. A transaction of the primary manager would take that connection
     * over and commit it, so none is begun then.
     */
    private boolean isOnlyInAnotherResourcesTransaction() {
        return TransactionSynchronizationManager.isActualTransactionActive()
                && !isOpen()
                && source.holder()
                        .map(ConnectionHolder::isSynchronizedWithTransaction)
                        .orElse(true);
    }

    private boolean isOpen() {
        return phases.isKnownToBeOpen()
                || (TransactionSynchronizationManager.isActualTransactionActive()
                        && !TransactionPhases.isTooLateToJoin(source)
                        // The transaction may be that of another manager.
                        && Boolean.TRUE.equals(template(TransactionDefinition.PROPAGATION_SUPPORTS)
                                .execute(TransactionStatus::hasTransaction)));
    }

    @Override
    public Optional<Transaction> current() {
        return isOpen() ? Optional.of(joined) : Optional.empty();
    }

    @Override
    public NewTransaction begin() {
        return new Begun(manager.getTransaction(template(TransactionDefinition.PROPAGATION_REQUIRES_NEW)));
    }

    private final class Joined implements Transaction {
        @Override
        public Connection connection() {
            return source.boundConnection();
        }

        @Override
        public Optional<Duration> timeLeft() {
            return source.holder()
                    .filter(ConnectionHolder::hasTimeout)
                    .map(limited -> Duration.ofSeconds(limited.getTimeToLiveInSeconds()));
        }

        @Override
        public boolean isReadOnly() {
            return phases.isReadOnly();
        }

        @Override
        public void setRollbackOnly() {
            template(TransactionDefinition.PROPAGATION_MANDATORY)
                    .executeWithoutResult(TransactionStatus::setRollbackOnly);
        }

        @Override
        public void beforeCommit(Runnable check) {
            phases.runBeforeCommit(check);
        }

        @Override
        public void afterCompletion(Runnable callback) {
            phases.runAfterCompletion(connection(), callback);
        }
    }

    private final class Begun implements NewTransaction {
        private final TransactionStatus status;

        Begun(TransactionStatus status) {
            this.status = status;
        }

        @Override
        public Connection connection() {
            return source.boundConnection();
        }

        @Override
        public void beforeRelease(Runnable callback) {
            if (releasesEarly) {
                TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                    @Override
                    public void beforeCompletion() {
                        callback.run();
                    }
                });
            } else {
                phases.runAfterCompletion(connection(), callback);
            }
        }

        @Override
        public void flush() {
            if (status.isRollbackOnly()) {
                throw new UnexpectedRollbackException("the step's code has marked the transaction for a rollback");
            }
            status.flush();
        }

        @Override
        public void commit(Runnable lastCheck) {
            phases.runBeforeCommit(lastCheck);
            manager.commit(status);
        }

        @Override
        public void rollBack() {
            manager.rollback(status);
        }
    }
}
