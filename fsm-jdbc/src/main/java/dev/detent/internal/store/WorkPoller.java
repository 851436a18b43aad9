package dev.detent.internal.store;

import static java.util.stream.Collectors.joining;

import dev.detent.internal.settings.EngineSettings;
import dev.detent.internal.sql.Database;
import dev.detent.internal.threads.WakeSignal;
import dev.detent.jdbc.WorkflowStore;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds the due work items of an engine's workflows, and has them run. The poller works in {@linkplain PollRound
 * rounds}, one at a time. A round begins at each poll, and at once when this node adds or ends a work item that needs
 * one. Thread-safe.
 */
final class WorkPoller {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowStore.class);

    /** The pause after a round that has failed while a store is closing. */
    private static final long NANOS_AFTER_FAILURE = TimeUnit.MILLISECONDS.toNanos(100);

    final WorkSlots slots;

    private final Database database;

    private final WakeSignal wakeSignal;
    private final List<PolledWorkflow> workflows = new CopyOnWriteArrayList<>();

    /** The longest pause between rounds, which is short enough for a lease to be renewed in time. */
    private final long nanosBetweenRounds;

    /** The lock of the round that is running. It is fair, so that a busy poller does not keep a store from closing. */
    private final Lock roundLock = new ReentrantLock(true);

    /** The number of threads that run rounds until no work is left. */
    private final AtomicInteger drainers = new AtomicInteger();

    private long turns;
    private volatile boolean runsInBackground;
    private volatile boolean isShutDown;

    WorkPoller(Database database, EngineSettings settings, WakeSignal wakeSignal) {
        this.database = database;
        this.wakeSignal = wakeSignal;
        slots = new WorkSlots(settings.concurrency(), workflows);
        nanosBetweenRounds =
                Math.min(settings.pollInterval().toNanos(), settings.lease().toNanos() / 3);
    }

    void add(PolledWorkflow workflow) {
        workflows.add(workflow);
        wakeSignal.signal();
    }

    Optional<PolledWorkflow> workflowOf(StoreCore<?, ?, ?> core) {
        return workflows.stream().filter(workflow -> workflow.isOf(core)).findFirst();
    }

    /**
     * Reserves up to so many slots for the tasks that a step will claim, and returns their number. There are none
     * unless rounds will go on, and renew the leases, for as long as those tasks run.
     */
    int reserveForStep(PolledWorkflow workflow, int wanted) {
        int reserved = runsInBackground || drainers.get() > 0 ? slots.reserveOutOfTurn(workflow, wanted) : 0;
        // A drainer does not leave while an item is running, and then it sees the reservation.
        if (reserved == 0 || runsInBackground || workflow.claims.hasStarted()) {
            return reserved;
        }
        workflow.claims.releaseTaskSlots(reserved);
        return 0;
    }

    /** Begins a round if anything waits for a task's slot, or for the end of all work. */
    void noteFreeSlot() {
        if (drainers.get() > 0 || slots.isAwaited()) {
            wakeSignal.signal();
        }
    }

    /** Runs rounds in the background, until the poller is shut down. */
    void start(Executor threads) {
        runsInBackground = true;
        threads.execute(this::runUntilShutDown);
    }

    /** A workflow that fails is served only at each poll, so that it does not slow the rounds of the others. */
    private void runUntilShutDown() {
        try {
            long nextPoll = System.nanoTime();
            while (!isShutDown) {
                long seen = wakeSignal.signalCount();
                boolean isPoll = System.nanoTime() - nextPoll >= 0;
                backgroundRound(workflow -> !workflow.isStopping() && (isPoll || !workflow.isFailing));
                if (isPoll) {
                    nextPoll = System.nanoTime() + nanosBetweenRounds;
                }
                wakeSignal.awaitAfter(seen, nextPoll - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Runs a round, and logs its failures. An outage is logged once, and not at every poll. */
    private void backgroundRound(Predicate<PolledWorkflow> scope) {
        PollRound round = round(scope);
        Map<PolledWorkflow, RuntimeException> newFailures = new LinkedHashMap<>(round.failures);
        newFailures.keySet().removeIf(workflow -> workflow.isFailing);
        warn("the workers cannot use the database, and will keep trying", newFailures);
        round.served.forEach(workflow -> workflow.isFailing = round.failures.containsKey(workflow));
    }

    /**
     * Runs rounds until the workflows have nothing running and nothing due. A workflow that fails is left out from then
     * on, and its failure is thrown at the end.
     *
     * @param failures the workflows that have failed already
     */
    void runUntilIdle(Predicate<PolledWorkflow> scope, Map<PolledWorkflow, RuntimeException> failures) {
        try {
            runWhileWorkIsLeft(scope.and(workflow -> !workflow.isStopping()), () -> nanosBetweenRounds, failures);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        List<RuntimeException> distinct = failures.values().stream().distinct().toList();
        if (!distinct.isEmpty()) {
            RuntimeException first = distinct.get(0);
            distinct.stream().skip(1).forEach(first::addSuppressed);
            throw first;
        }
    }

    /**
     * Stops claiming work for the workflows, waits for their items that are running, and forgets the workflows. An item
     * that does not end in time is claimed again when its lease ends.
     *
     * @param deadline a value of {@link System#nanoTime()}
     */
    void stop(List<PolledWorkflow> stopping, long deadline, Executor threads) throws InterruptedException {
        stopping.forEach(slots::stop);
        wakeSignal.signal();
        // A round can wait long for the database, so the rounds run in another thread than the one that has a deadline.
        CountDownLatch ended = new CountDownLatch(1);
        threads.execute(() -> {
            Map<PolledWorkflow, RuntimeException> failures = new LinkedHashMap<>();
            try {
                LongSupplier pause = () -> Math.min(nanosBetweenRounds, deadline - System.nanoTime());
                runWhileWorkIsLeft(stopping::contains, pause, failures);
                // The database may be back by the time that a running item has its result.
                while (pause.getAsLong() > 0
                        && failures.keySet().stream().anyMatch(failed -> failed.claims.hasRunning())) {
                    wakeSignal.awaitAfter(wakeSignal.signalCount(), Math.min(pause.getAsLong(), NANOS_AFTER_FAILURE));
                    failures.clear();
                    runWhileWorkIsLeft(stopping::contains, pause, failures);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } finally {
                warn("some work was not marked as done, and will be done again", failures);
                ended.countDown();
            }
        });
        try {
            ended.await(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } finally {
            workflows.removeAll(stopping);
            // The slots of the items that did not end are now free for the other workflows.
            wakeSignal.signal();
        }
    }

    /** Ends the rounds in the background. */
    void shutDown() {
        isShutDown = true;
        wakeSignal.signal();
    }

    /**
     * Runs at least one round, and more for as long as work is left.
     *
     * @param nanosToWait gives the longest pause before the next round, or no positive number if there is to be none
     * @param failures gets the failure of each workflow that has one. Such a workflow is served no more
     */
    private void runWhileWorkIsLeft(
            Predicate<PolledWorkflow> scope, LongSupplier nanosToWait, Map<PolledWorkflow, RuntimeException> failures)
            throws InterruptedException {
        drainers.incrementAndGet();
        try {
            while (true) {
                long seen = wakeSignal.signalCount();
                PollRound round = round(scope.and(workflow -> !failures.containsKey(workflow)));
                failures.putAll(round.failures);
                long pause = nanosToWait.getAsLong();
                if (!round.hasWorkLeft() || pause <= 0) {
                    return;
                }
                wakeSignal.awaitAfter(seen, pause);
            }
        } finally {
            drainers.decrementAndGet();
        }
    }

    private PollRound round(Predicate<PolledWorkflow> scope) {
        roundLock.lock();
        try {
            PollRound round = new PollRound(database, slots, () -> ++turns, List.copyOf(workflows), scope);
            round.run();
            if (round.hasLeftSlotsFree()) {
                wakeSignal.signal();
            }
            return round;
        } finally {
            roundLock.unlock();
        }
    }

    /** Logs each failure once, with the names of all the workflows that it concerns. */
    private static void warn(String problem, Map<PolledWorkflow, RuntimeException> failures) {
        failures.values().stream().distinct().forEach(failure -> {
            String names = failures.keySet().stream()
                    .filter(workflow -> failure.equals(failures.get(workflow)))
                    .map(PolledWorkflow::name)
                    .collect(joining(", "));
            LOG.warn("{}: {}", names, problem, failure);
        });
    }
}
