package dev.detent.internal.store;

import static dev.detent.internal.diagnostic.Words.quote;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.detent.StepFailedException;
import dev.detent.internal.diagnostic.Words;
import dev.detent.internal.sql.Chore;
import dev.detent.internal.sql.Lease;
import dev.detent.internal.sql.WorkTable;
import dev.detent.jdbc.ParkedWork;
import dev.detent.jdbc.WorkflowStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The chores that this node holds, from their claim until the table says how they ended. Not thread-safe. */
final class Claims {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowStore.class);

    // A chore that fails is due again after a second, then after twice that, and so on up to about four minutes.
    private static final long FIRST_PAUSE = 1_000;
    private static final int MOST_DOUBLINGS = 8;

    private record Held(Chore chore, int tries, CompletableFuture<?> run) {
        Optional<Throwable> failure() {
            return run.handle((result, thrown) -> Optional.ofNullable(thrown).map(Turn::cause))
                    .join();
        }

        /** Not so for a deadline: its row may have been dropped and written anew, and firing twice does no harm. */
        boolean isAlready(Chore other) {
            return chore.kind() != ParkedWork.Kind.TIMER
                    && chore.id().equals(other.id())
                    && chore.item().equals(other.item());
        }
    }

    private final Engine<?, ?, ?> engine;
    private final Settings settings;
    private final WorkTable table;
    private final long owner = ThreadLocalRandom.current().nextLong();
    private final List<Held> held = new ArrayList<>();
    private long renewedAt;

    Claims(Engine<?, ?, ?> engine) {
        this.engine = engine;
        settings = engine.settings;
        table = engine.work;
    }

    boolean isEmpty() {
        return held.isEmpty();
    }

    /** Claims what there is room for, and begins it. A poll that finds nothing takes no lock. */
    List<CompletableFuture<?>> take(ParkedWork.Kind kind, long now, Function<Chore, CompletableFuture<?>> errand) {
        int room = settings.concurrency()
                - (int) held.stream().filter(one -> one.chore().kind() == kind).count();
        int version = engine.table.version();
        if (room <= 0
                || engine.database
                        .read(sql -> table.due(sql, kind, version, now, 1))
                        .isEmpty()) {
            return List.of();
        }
        List<CompletableFuture<?>> runs = new ArrayList<>();
        for (WorkTable.Claim claim :
                engine.database.write(sql -> table.claim(sql, kind, version, leaseFrom(now), room))) {
            if (held.stream().noneMatch(one -> one.isAlready(claim.chore()))) {
                CompletableFuture<?> run = claim.tries() <= settings.parkAfter()
                        ? errand.apply(claim.chore())
                        : failedFuture(
                                new TimeoutException("the lease of its last try ran out; its node may have died"));
                held.add(new Held(claim.chore(), claim.tries(), run));
                runs.add(run);
            }
        }
        return runs;
    }

    void renew() {
        long now = engine.now();
        if (held.isEmpty()) {
            renewedAt = now;
        } else if (now - renewedAt >= settings.lease().toMillis() / 3) {
            engine.database.write(sql -> {
                table.renew(sql, held.stream().map(Held::chore).toList(), leaseFrom(now));
                return now;
            });
            renewedAt = now;
        }
    }

    private Lease leaseFrom(long now) {
        return new Lease(owner, now, now + settings.lease().toMillis());
    }

    /** Writes down how chores have ended. A deadline that was met is gone already: its step has dropped it. */
    void settle() {
        List<Held> ended = held.stream().filter(one -> one.run().isDone()).toList();
        List<Chore> done = ended.stream()
                .filter(one -> one.failure().isEmpty() && one.chore().kind() != ParkedWork.Kind.TIMER)
                .map(Held::chore)
                .toList();
        if (!done.isEmpty()) {
            engine.database.write(sql -> {
                table.remove(sql, done);
                return done;
            });
        }
        for (Held one : ended) {
            one.failure().ifPresent(failure -> fail(one.chore(), one.tries(), failure));
            held.remove(one);
        }
    }

    private void fail(Chore chore, int tries, Throwable failure) {
        String what = engine.describe(chore.id()) + ": the " + Words.kebab(chore.kind()) + " "
                + quote(Words.printable(chore.name()));
        long now = engine.now();
        if (tries < settings.parkAfter()) {
            long until = now + (FIRST_PAUSE << Math.min(tries - 1, MOST_DOUBLINGS));
            engine.database.write(sql -> {
                table.postpone(sql, owner, chore, failure.toString(), until);
                return until;
            });
            // The workflow's own log has told of a failed step.
            if (!(failure instanceof StepFailedException)) {
                LOG.warn("{} failed, and will be tried again", what, failure);
            }
        } else if (engine.database.write(sql -> table.park(sql, owner, chore, failure.toString(), now))) {
            engine.meters.parked(chore.kind());
            LOG.error("{} is parked after failing {}", what, Words.count(tries, "time"), failure);
        }
    }
}
