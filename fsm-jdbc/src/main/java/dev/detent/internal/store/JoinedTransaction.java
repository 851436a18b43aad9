package dev.detent.internal.store;

import dev.detent.jdbc.StoreTransaction;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs calls in the caller's transaction. These calls bypass {@link CallQueues}, because the database's lock orders
 * them. Otherwise a call at the head of the queue could wait for this transaction's lock, and so block this
 * transaction's next call for ever.
 */
final class JoinedTransaction<S, E, C> extends BlockingCalls<S, E, C> implements StoreTransaction<S, E> {
    private final JoinedTransactionRepository repository;

    JoinedTransaction(
            StoreCore<S, E, C> core,
            JoinedTransactionRepository repository,
            Function<String, ? extends @Nullable C> contexts) {
        super(core, repository, contexts);
        this.repository = repository;
    }

    @Override
    void schedule(StoreCall<S, E, C, ?> call) {
        if (core.callQueues.isClosing()) {
            call.cutOff();
        }
        call.begin(() -> {});
    }

    @Override
    public void commit() throws SQLException {
        List<Runnable> reports = takeReports();
        repository.transaction().commit();
        reports.forEach(Runnable::run);
    }

    @Override
    public void afterCommit() {
        takeReports().forEach(Runnable::run);
    }

    private List<Runnable> takeReports() {
        List<Runnable> reports = List.copyOf(repository.reports());
        repository.reports().clear();
        return reports;
    }
}
