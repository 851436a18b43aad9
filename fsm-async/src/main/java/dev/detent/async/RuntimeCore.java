package dev.detent.async;

import static java.util.Objects.requireNonNull;

import dev.detent.async.UndeliveredException.Why;
import dev.detent.internal.concurrent.ElasticExecutor;
import dev.detent.internal.step.AsyncActionCall;
import dev.detent.internal.step.InstanceGauges;
import dev.detent.internal.step.LinkedWorkflow;
import dev.detent.internal.step.Reporter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What the cells of one runtime share: the map from ids to cells, the threads, and the procedure for closing. */
final class RuntimeCore<S, E, C> {
    /** The parallelism of the default task executor, which is large because most tasks wait for a remote call. */
    private static final int TASK_PARALLELISM = 64;

    final LinkedWorkflow<S, E, C> linked;
    final Reporter<S, E, C> reporter;
    final @Nullable InstanceGauges gauges;
    final Dispatcher dispatcher;
    final AlarmScheduler alarms;
    final StallDetector stalls;
    final Executor taskExecutor;
    final FinishedInstances<S, E, C> finished;

    final int capacity;
    final RuntimeFamily family;

    /** Whether even a step with nothing to catch up on needs a driver, as it may be suspended or start children. */
    final boolean needsDriver;

    private final Duration actionTimeout;
    private final Duration closeTimeout;
    private final Map<String, InstanceCell<S, E, C>> cells = new ConcurrentHashMap<>();
    private final List<ElasticExecutor> ownPools = new ArrayList<>();

    /** Runs alarms, time-outs and the samples of running steps. Its one thread ends when nothing is scheduled. */
    private final ScheduledThreadPoolExecutor scheduler = new ScheduledThreadPoolExecutor(1, daemons("detent-alarm"));

    /** The number of cells that have envelopes, plus one for each call being posted and each running attempt. */
    private final AtomicLong busy = new AtomicLong();

    private final AtomicBoolean closing = new AtomicBoolean();
    private final AtomicBoolean finishingClose = new AtomicBoolean();
    private volatile @Nullable Thread closingThread;
    private final CountDownLatch closed = new CountDownLatch(1);

    RuntimeCore(RuntimeBuilder<S, E, C> settings, RuntimeFamily family) {
        this.family = family;
        linked = settings.workflow.linked();
        reporter = settings.workflow.reporter();
        gauges = reporter.gauges();
        finished = new FinishedInstances<>(settings.keepFinished);
        capacity = settings.mailboxCapacity;
        needsDriver = linked.anyAsyncBinding().isPresent()
                || !settings.workflow.children().isEmpty();
        actionTimeout = settings.actionTimeout;
        closeTimeout = settings.closeTimeout;
        int processors = Runtime.getRuntime().availableProcessors();
        stalls = new StallDetector(this, linked.table().name(), reporter.registry(), settings.stallThreshold);
        Executor steps = settings.executor != null ? settings.executor : ownPool(processors, "detent-step");
        dispatcher = new Dispatcher(steps, stalls);
        taskExecutor = settings.taskExecutor != null ? settings.taskExecutor : ownPool(TASK_PARALLELISM, "detent-task");
        alarms = new AlarmScheduler(linked.clock(), scheduler);
        scheduler.setRemoveOnCancelPolicy(true);
        scheduler.setKeepAliveTime(1, TimeUnit.MINUTES);
        scheduler.allowCoreThreadTimeOut(true);
        scheduler.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    private Executor ownPool(int parallelism, String name) {
        ElasticExecutor pool = new ElasticExecutor(name, parallelism);
        ownPools.add(pool);
        return pool;
    }

    private static ThreadFactory daemons(String name) {
        return task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        };
    }

    <R> CompletableFuture<R> post(String id, Envelope<S, E, C, R> envelope) {
        requireNonNull(id, "id");
        // The call is counted before the closing flag is read, so that either close() waits for this call, or this call
        // sees the flag.
        busy.incrementAndGet();
        InstanceCell<S, E, C> cell = null;
        Mailbox.Admission admission = Mailbox.Admission.SHUT;
        // A cell that retires between the look-up and the posting has left the map, so the next look-up cannot find the
        // same cell.
        while (admission == Mailbox.Admission.SHUT && takesCalls()) {
            cell = envelope.createsInstance()
                    ? cells.computeIfAbsent(id, key -> new InstanceCell<>(this, key))
                    : cells.get(id);
            if (cell == null) {
                break;
            }
            envelope.reply.addressTo(cell);
            admission = cell.post(envelope, capacity);
        }
        if (cell != null && admission == Mailbox.Admission.FIRST) {
            dispatcher.admit(cell);
        } else {
            becameIdle();
        }
        if (admission == Mailbox.Admission.FULL) {
            envelope.reply.fail(undelivered(Why.MAILBOX_FULL, id));
        } else if (admission == Mailbox.Admission.SHUT || finishingClose.get()) {
            envelope.reply.fail(undelivered(takesCalls() ? Why.UNKNOWN_ID : Why.CLOSED, id));
        }
        return envelope.reply;
    }

    /** Posts one of the runtime's own envelopes, which neither a full mailbox nor the executor can refuse. */
    void postInternal(String id, Envelope<S, E, C, ?> envelope) {
        becameBusy();
        InstanceCell<S, E, C> cell;
        Mailbox.Admission admission;
        do {
            boolean makesCell = envelope.createsInstance() && !finishingClose.get();
            cell = makesCell ? cells.computeIfAbsent(id, key -> new InstanceCell<>(this, key)) : cells.get(id);
            admission = cell == null ? Mailbox.Admission.SHUT : cell.post(envelope, Integer.MAX_VALUE);
        } while (admission == Mailbox.Admission.SHUT && envelope.createsInstance() && !finishingClose.get());
        if (admission == Mailbox.Admission.SHUT) {
            envelope.reply.fail(undelivered(Why.UNKNOWN_ID, id));
        }
        if (cell != null && admission == Mailbox.Admission.FIRST) {
            dispatcher.schedule(cell);
        } else {
            becameIdle();
        }
    }

    boolean isClosing() {
        return closing.get();
    }

    boolean isClosed() {
        return finishingClose.get();
    }

    void becameBusy() {
        busy.incrementAndGet();
    }

    /**
     * Returns whether a call from this thread is accepted. A runtime that is closing still accepts the calls that its
     * own steps make, as those are part of the work that it has accepted.
     */
    private boolean takesCalls() {
        if (!closing.get()) {
            return true;
        }
        InstanceCell<?, ?, ?> caller = dispatcher.current();
        return caller != null && caller.isInStep() && !finishingClose.get();
    }

    UndeliveredException undelivered(Why why, String id) {
        return new UndeliveredException(why, linked.table().name(), id);
    }

    int size() {
        return cells.size();
    }

    boolean hasUnfinished(String id) {
        InstanceCell<S, E, C> cell = cells.get(id);
        return cell != null && cell.hasUnfinished();
    }

    void forget(InstanceCell<S, E, C> cell) {
        cells.remove(cell.id, cell);
    }

    void becameIdle() {
        if (busy.decrementAndGet() == 0 && closing.get()) {
            finishClosing();
        }
    }

    /** Arms the action time-out. An action that lasts as long as the stall threshold is first reported as stalled. */
    void limitWait(InstanceCell<S, E, C> cell, AsyncActionCall<S, E, C> suspension) {
        Runnable expire = () -> suspension.timeOut(actionTimeout);
        if (actionTimeout.compareTo(stalls.threshold) < 0) {
            alarmUnlessEnded(suspension, actionTimeout, expire);
        } else {
            alarmUnlessEnded(suspension, stalls.threshold, () -> {
                alarmUnlessEnded(suspension, actionTimeout.minus(stalls.threshold), expire);
                stalls.asyncActionStalled(cell);
            });
        }
    }

    private void alarmUnlessEnded(AsyncActionCall<S, E, C> suspension, Duration delay, Runnable task) {
        alarm(delay, task).ifPresent(armed -> suspension.onEnd(() -> armed.cancel(false)));
    }

    /**
     * Schedules the task, and returns its future. Returns empty if the runtime has closed meanwhile; closing has then
     * failed every call that the task could have failed.
     */
    Optional<Future<?>> alarm(Duration delay, Runnable task) {
        try {
            return Optional.of(scheduler.schedule(task, TimeUnit.NANOSECONDS.convert(delay), TimeUnit.NANOSECONDS));
        } catch (RejectedExecutionException shutDown) {
            return Optional.empty();
        }
    }

    void close() {
        closing.set(true);
        if (busy.get() == 0) {
            finishClosing();
        }
        // Closing waits for steps and for the callbacks of the calls that it fails, so neither may wait for closing.
        if (dispatcher.current() != null || closingThread == Thread.currentThread()) {
            alarm(closeTimeout, this::finishClosing);
            return;
        }
        try {
            if (!closed.await(TimeUnit.NANOSECONDS.convert(closeTimeout), TimeUnit.NANOSECONDS)) {
                finishClosing();
                closed.await();
            }
        } catch (InterruptedException e) {
            finishClosing();
            Thread.currentThread().interrupt();
        }
    }

    /** Completes closing, once: fails the remaining calls, drops all instances and shuts down the runtime's threads. */
    private void finishClosing() {
        if (finishingClose.compareAndSet(false, true)) {
            closingThread = Thread.currentThread();
            long cutOff =
                    cells.values().stream().mapToLong(InstanceCell::abandon).sum();
            cells.clear();
            finished.clear();
            scheduler.shutdown();
            alarms.clear();
            ownPools.forEach(ElasticExecutor::shutdown);
            if (cutOff > 0) {
                reporter.cutOff(cutOff);
            }
            closed.countDown();
        }
    }
}
