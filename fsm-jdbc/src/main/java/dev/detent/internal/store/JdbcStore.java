package dev.detent.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.detent.InstanceView;
import dev.detent.Option;
import dev.detent.async.UndeliveredException;
import dev.detent.internal.sql.InstanceReader;
import dev.detent.internal.sql.Texts;
import dev.detent.internal.step.Interpreter;
import dev.detent.jdbc.DurableRuntime;
import dev.detent.jdbc.StoreQueries;
import dev.detent.jdbc.StoreTransaction;
import dev.detent.jdbc.WorkflowStore;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Puts the parts of a store together, and takes them apart in order. */
final class JdbcStore<S, E, C> extends BlockingCalls<S, E, C> implements WorkflowStore<S, E, C> {
    /** A purge commits after this many instances, so that it holds no lock for long. */
    private static final int PURGED_AT_ONCE = 500;

    private final Threads threads = new Threads();
    private final StoreRuntime<S, E, C> runtime;
    private final Workers workers;

    JdbcStore(Engine<S, E, C> engine, @Nullable Function<String, ? extends C> loader) {
        super(engine, new DirectLedger(engine.database, engine.tables), loader != null ? loader : id -> null);
        Ledger grouped = new GroupLedger(new DirectLedger(engine.database, engine.tables), threads);
        Venue<C> venue =
                new Venue<>(grouped, requireNonNullElse(engine.settings.executor(), threads.steps()), contexts);
        runtime = new StoreRuntime<>(engine, venue, this::close);
        workers = new Workers(engine, new Errands<>(engine, venue, threads));
        if (engine.settings.hasWorkers()) {
            threads.execute(workers::runUntilStopped);
        }
    }

    @Override
    void schedule(Turn<S, E, C, ?> turn) {
        engine.mailboxes.post(turn, Integer.MAX_VALUE);
    }

    @Override
    public Optional<InstanceView<S, C>> find(String id) {
        var lookup = new InstanceReader.Lookup(Texts.name("the id", id), null);
        return engine.database
                .read(sql -> engine.tables.reader().load(sql, List.of(lookup)))
                .get(0)
                .row()
                .map(row -> engine.revive(id, row.snapshot(), contexts));
    }

    @Override
    public List<Option<E>> options(String id) {
        return call(Request.question(id, Interpreter::options));
    }

    @Override
    public StoreTransaction<S, E> within(Connection connection) {
        return new JoinedTransaction<>(engine, ledgerOn(connection), contexts);
    }

    @Override
    public StoreTransaction<S, E> within(Connection connection, Function<String, ? extends C> loader) {
        return new JoinedTransaction<>(engine, ledgerOn(connection), requireNonNull(loader, "contexts"));
    }

    private CallersLedger ledgerOn(Connection connection) {
        return new CallersLedger(engine.database.join(connection), engine.tables, new ArrayDeque<>());
    }

    @Override
    public DurableRuntime<S, E, C> async() {
        return runtime;
    }

    @Override
    public StoreQueries<S> queries() {
        return new Queries<>(engine, engine.catalog);
    }

    @Override
    public void runDueWork() {
        if (isInOwnStep()) {
            throw new IllegalStateException("runDueWork() cannot be called from a step, as it may have to wait for it");
        }
        workers.runUntilIdle();
    }

    @Override
    public int retryParked(String id) {
        Texts.name("the id", id);
        int retried = engine.database.write(sql -> engine.work.unpark(sql, id, engine.now()));
        engine.bell.ring();
        return retried;
    }

    @Override
    public long purge(Duration finishedFor) {
        long finishedBy =
                engine.now() - Spans.notNegative("finishedFor", finishedFor).toMillis();
        long purged = 0;
        for (int last = PURGED_AT_ONCE; last == PURGED_AT_ONCE; purged += last) {
            last = engine.database.write(sql -> engine.tables.purge(sql, finishedBy, PURGED_AT_ONCE));
        }
        return purged;
    }

    @Override
    public void close() {
        engine.mailboxes.refuseNewCalls();
        if (isInOwnStep()) {
            threads.execute(this::drain);
        } else {
            drain();
        }
    }

    private boolean isInOwnStep() {
        return Turn.isWithin(turn -> turn.engine.equals(engine));
    }

    private void drain() {
        long deadline = System.nanoTime() + engine.settings.closeTimeout().toNanos();
        try {
            workers.stop(deadline);
            engine.mailboxes.drain(deadline);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        engine.mailboxes.cutOffTheRest();
        engine.watches.failAll(id -> engine.undelivered(UndeliveredException.Why.CLOSED, id));
        threads.close();
    }
}
