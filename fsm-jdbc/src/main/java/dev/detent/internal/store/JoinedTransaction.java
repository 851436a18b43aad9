package dev.detent.internal.store;

import dev.detent.jdbc.StoreTransaction;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Calls in the caller's transaction. They pass the mailboxes by, as the database's lock orders them: a call that held
 * the mailbox while it waited for this transaction's lock would block this transaction's next call for good.
 */
final class JoinedTransaction<S, E, C> extends BlockingCalls<S, E, C> implements StoreTransaction<S, E> {
    private final JoinedTransactionRepository repository;

    JoinedTransaction(
            StoreCore<S, E, C> engine,
            JoinedTransactionRepository repository,
            Function<String, ? extends @Nullable C> contexts) {
        super(engine, repository, contexts);
        this.repository = repository;
    }

    @Override
    void schedule(StoreCall<S, E, C, ?> turn) {
        if (engine.mailboxes.isClosing()) {
            turn.cutOff();
        }
        turn.begin(() -> {});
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
