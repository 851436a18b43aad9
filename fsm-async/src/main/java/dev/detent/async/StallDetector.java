package dev.detent.async;

import static dev.detent.internal.diagnostic.MessageText.printable;
import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Instance;
import dev.detent.internal.diagnostic.LogScope;
import dev.detent.internal.driver.Command;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Logs and counts the steps and the attempts that have stalled, which means that they have run for the threshold in
 * real time. Thread-safe.
 *
 * <p>A step must not pay for reading a clock, so steps are sampled. While any thread serves a cell, the alarm thread
 * looks at the running calls at a fixed interval, and counts in each call how often it was found. Attempts and async
 * actions cost more than a plain step anyway, so each of those has an alarm of its own.
 */
final class StallDetector {
    private static final Logger LOG = LoggerFactory.getLogger(Instance.class);

    /** The number of intervals between samples that add up to the threshold. */
    private static final int INTERVALS = 30;

    final Duration threshold;

    private final RuntimeCore<?, ?, ?> core;
    private final String workflow;
    private final @Nullable Counter stalledSteps;
    private final @Nullable Counter stalledTasks;
    private final ServingThread.Registry threads = new ServingThread.Registry();
    private final AtomicBoolean sampleScheduled = new AtomicBoolean();

    StallDetector(RuntimeCore<?, ?, ?> core, String workflow, @Nullable MeterRegistry registry, Duration threshold) {
        this.core = core;
        this.workflow = workflow;
        this.threshold = threshold;
        stalledSteps = registry == null ? null : counter(registry, workflow, "step");
        stalledTasks = registry == null ? null : counter(registry, workflow, "task");
    }

    private static Counter counter(MeterRegistry registry, String workflow, String kind) {
        return Counter.builder("fsm.stalled")
                .description("Work that has run for too long")
                .tags("workflow", workflow, "kind", kind)
                .register(registry);
    }

    /** Samples the calls that the thread runs, until {@link #unwatch} is called. */
    void watch(ServingThread serving) {
        threads.add(serving);
        scheduleSample();
    }

    void unwatch(ServingThread serving) {
        threads.remove(serving);
    }

    /**
     * Sets an alarm that reports the attempt as stalled, and returns the alarm for the caller to cancel. Returns empty
     * if the runtime has closed.
     */
    Optional<Future<?>> watchAttempt(String id, AttemptRunner<?, ?, ?> runner) {
        return core.alarm(threshold, () -> report(stalledTasks, id, runner.describe(), runner.thread()));
    }

    /** Reports that the cell's step has waited for an async action for as long as the threshold. */
    void asyncActionStalled(InstanceCell<?, ?, ?> cell) {
        Envelope<?, ?, ?, ?> call = cell.current();
        if (call != null) {
            report(stalledSteps, cell.id, "an async action of " + describe(call), null);
        }
    }

    private void scheduleSample() {
        if (!sampleScheduled.get() && sampleScheduled.compareAndSet(false, true)) {
            core.alarm(threshold.dividedBy(INTERVALS), this::sample);
        }
    }

    private void sample() {
        // The flag is cleared before the threads are read, so that either this sample finds a new thread, or that
        // thread schedules the next sample.
        sampleScheduled.set(false);
        List<ServingThread> all = threads.all();
        if (!all.isEmpty()) {
            scheduleSample();
        }
        Map<InstanceCell<?, ?, ?>, Thread> running = new HashMap<>();
        for (ServingThread serving : all) {
            InstanceCell<?, ?, ?> cell = serving.cell;
            if (cell != null) {
                running.put(cell, serving.thread);
                serving.blockedCells.forEach(blocked -> running.put(blocked, serving.thread));
            }
        }
        running.forEach(this::countSample);
    }

    private void countSample(InstanceCell<?, ?, ?> cell, Thread thread) {
        Envelope<?, ?, ?, ?> call = cell.current();
        if (call != null && call.samples <= INTERVALS && ++call.samples > INTERVALS) {
            report(stalledSteps, cell.id, describe(call), thread);
        }
    }

    private static String describe(Envelope<?, ?, ?, ?> call) {
        if (!(call instanceof InputEnvelope<?, ?, ?, ?> input)) {
            return call.createsInstance() ? "the restore" : "a query";
        }
        if (input.command() instanceof Command.Send<?> send) {
            return "the step on " + quote(String.valueOf(send.event()));
        }
        return call.createsInstance() ? "the start" : "a step that was due";
    }

    /** Logs and counts a stall. The log has the stack of the thread, if one is blocked. */
    private void report(@Nullable Counter counter, String id, String what, @Nullable Thread thread) {
        LogScope scope = core.reporter.logScope(id);
        try (scope) {
            LOG.warn(
                    "{} {}: {} has not ended after {} s",
                    workflow,
                    printable(id),
                    printable(what),
                    threshold.toSeconds(),
                    thread == null ? null : new ThreadStack(thread));
        }
        if (counter != null) {
            counter.increment();
        }
    }

    /** Carries the stack of a stalled thread to the log. It is never thrown. */
    private static final class ThreadStack extends Exception {
        private static final long serialVersionUID = 1L;

        ThreadStack(Thread thread) {
            super("the stack of the thread " + quote(thread.getName()));
            setStackTrace(thread.getStackTrace());
        }
    }
}
