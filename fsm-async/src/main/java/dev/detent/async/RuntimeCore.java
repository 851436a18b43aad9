package dev.detent.async;

import static java.util.Objects.requireNonNull;

import dev.detent.async.UndeliveredException.Why;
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
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What the slots of one runtime share: the map of ids, the threads, and the way to close. */
final class RuntimeCore<S, E, C> {
    /** Tasks may block, so their own pool is larger than the machine. Its threads start only when needed. */
    private static final int TASK_THREADS = 64;

    final LinkedWorkflow<S, E, C> program;
    final Reporter<S, E, C> reporter;
    final @Nullable InstanceGauges gauges;
    final Dispatcher dispatcher;
    final AlarmScheduler alarms;
    final Executor taskExecutor;
    final FinishedInstances<S, E, C> finished;

    final int capacity;
    private final @Nullable Duration actionTimeout;
    private final Duration closeTimeout;
    private final Map<String, InstanceCell<S, E, C>> cells = new ConcurrentHashMap<>();
    private final List<ExecutorService> ownPools = new ArrayList<>();

    /** Its one thread starts with the first timer or time-out. */
    private final ScheduledThreadPoolExecutor scheduler = new ScheduledThreadPoolExecutor(1, daemons("detent-alarm"));

    /** The slots that have letters, plus one for each call that is being posted and each attempt that runs. */
    private final AtomicLong busy = new AtomicLong();

    private final AtomicBoolean closing = new AtomicBoolean();
    private final AtomicBoolean sweeping = new AtomicBoolean();
    private volatile @Nullable Thread sweeper;
    private final CountDownLatch closed = new CountDownLatch(1);

    RuntimeCore(RuntimeBuilder<S, E, C> settings) {
        program = settings.workflow.program();
        reporter = settings.workflow.reporter();
        gauges = reporter.gauges();
        finished = new FinishedInstances<>(settings.keepFinished);
        capacity = settings.mailboxCapacity;
        actionTimeout = settings.actionTimeout;
        closeTimeout = settings.closeTimeout;
        int processors = Runtime.getRuntime().availableProcessors();
        dispatcher = new Dispatcher(settings.executor != null ? settings.executor : ownPool(processors, "detent-step"));
        taskExecutor = settings.taskExecutor != null ? settings.taskExecutor : ownPool(TASK_THREADS, "detent-task");
        alarms = new AlarmScheduler(program.clock(), scheduler);
        scheduler.setRemoveOnCancelPolicy(true);
        scheduler.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    private Executor ownPool(int threads, String name) {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                threads, threads, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), daemons(name));
        pool.allowCoreThreadTimeOut(true);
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
        // Counted before the flag is read, so that close() either waits for this call or is seen by it.
        busy.incrementAndGet();
        InstanceCell<S, E, C> cell = null;
        Mailbox.Admission admission = Mailbox.Admission.SHUT;
        // A slot that retires between the look-up and the posting has left the map, so the next look-up differs.
        while (admission == Mailbox.Admission.SHUT && takesCalls()) {
            cell = envelope.opens() ? cells.computeIfAbsent(id, key -> new InstanceCell<>(this, key)) : cells.get(id);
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
        } else if (admission == Mailbox.Admission.SHUT || sweeping.get()) {
            envelope.reply.fail(undelivered(takesCalls() ? Why.UNKNOWN_ID : Why.CLOSED, id));
        }
        return envelope.reply;
    }

    /** Posts a letter of the runtime's own, which no full mailbox and no executor may refuse. */
    void postOwn(String id, Envelope<S, E, C, ?> envelope) {
        becameBusy();
        InstanceCell<S, E, C> cell = cells.get(id);
        Mailbox.Admission admission = cell == null ? Mailbox.Admission.SHUT : cell.post(envelope, Integer.MAX_VALUE);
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
        return sweeping.get();
    }

    void becameBusy() {
        busy.incrementAndGet();
    }

    /** While it drains, the runtime still takes what the steps send, as that is part of the work it has accepted. */
    private boolean takesCalls() {
        if (!closing.get()) {
            return true;
        }
        InstanceCell<?, ?, ?> caller = dispatcher.current();
        return caller != null && caller.isInStep() && !sweeping.get();
    }

    UndeliveredException undelivered(Why why, String id) {
        return new UndeliveredException(why, program.table().name(), id);
    }

    int size() {
        return cells.size();
    }

    void forget(InstanceCell<S, E, C> cell) {
        cells.remove(cell.id, cell);
    }

    void becameIdle() {
        if (busy.decrementAndGet() == 0 && closing.get()) {
            sweep();
        }
    }

    /** Arms the action time-out, if there is one. */
    void limitWait(AsyncActionCall<S, E, C> suspension) {
        if (actionTimeout != null) {
            Runnable expire = () -> suspension.end(new TimeoutException("it did not end within " + actionTimeout));
            alarm(actionTimeout, expire).ifPresent(armed -> suspension.onEnd(() -> armed.cancel(false)));
        }
    }

    /** Empty if the runtime has closed meanwhile, and with that has failed all that an alarm could. */
    private Optional<Future<?>> alarm(Duration delay, Runnable task) {
        try {
            return Optional.of(scheduler.schedule(task, TimeUnit.NANOSECONDS.convert(delay), TimeUnit.NANOSECONDS));
        } catch (RejectedExecutionException shutDown) {
            return Optional.empty();
        }
    }

    void close() {
        closing.set(true);
        if (busy.get() == 0) {
            sweep();
        }
        // Neither a step nor a callback of the sweep can wait for what it is part of.
        if (dispatcher.current() != null || sweeper == Thread.currentThread()) {
            alarm(closeTimeout, this::sweep);
            return;
        }
        try {
            if (!closed.await(TimeUnit.NANOSECONDS.convert(closeTimeout), TimeUnit.NANOSECONDS)) {
                sweep();
                closed.await();
            }
        } catch (InterruptedException e) {
            sweep();
            Thread.currentThread().interrupt();
        }
    }

    /** Fails what is left, and lets go of everything. */
    private void sweep() {
        if (sweeping.compareAndSet(false, true)) {
            sweeper = Thread.currentThread();
            long cutOff =
                    cells.values().stream().mapToLong(InstanceCell::abandon).sum();
            cells.clear();
            finished.clear();
            scheduler.shutdown();
            alarms.clear();
            ownPools.forEach(ExecutorService::shutdown);
            if (cutOff > 0) {
                reporter.cutOff(cutOff);
            }
            closed.countDown();
        }
    }
}
