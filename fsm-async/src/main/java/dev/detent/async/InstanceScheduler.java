package dev.detent.async;

import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.step.AttemptDisposition;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the runtime owes one instance that has timers or tasks: an alarm for its next deadline, and the launching and
 * collecting of its attempts. It belongs to whoever has the slot's turn.
 */
final class InstanceScheduler<S, E, C> implements Runnable {
    // A due step that fails is tried again after this many milliseconds, then after twice that, and so on.
    private static final long FIRST_PAUSE = 1_000;
    private static final long MAX_PAUSE = 64_000;

    private final InstanceCell<S, E, C> cell;
    private AlarmScheduler.@Nullable Alarm alarm;

    /** Those whose result is still to be collected. Replaced whole, as most instances have none. */
    private List<AttemptRunner<S, E, C>> runners = List.of();

    private long pause;
    private long pausedUntil = Long.MIN_VALUE;

    InstanceScheduler(InstanceCell<S, E, C> cell) {
        this.cell = cell;
    }

    /** Call after each change to the instance. Returns false if there is nothing more to do. */
    boolean update(PendingWork pendingWork, boolean mayLaunch) {
        if (mayLaunch && !pendingWork.invocations().isEmpty()) {
            pendingWork.launchable(cell.core.program.clock().millis()).stream()
                    .filter(invocation -> !isRunning(invocation))
                    .toList()
                    .forEach(this::launch);
        }
        setAlarm(Math.max(
                pausedUntil,
                pendingWork.invocations().stream()
                        .filter(invocation -> !isRunning(invocation))
                        .mapToLong(Invocation::due)
                        .reduce(pendingWork.nextStepTime(), Math::min)));
        return alarm != null || !runners.isEmpty();
    }

    private boolean isRunning(Invocation invocation) {
        return runners.stream().anyMatch(runner -> runner.invocation.equals(invocation));
    }

    private void launch(Invocation invocation) {
        AttemptRunner<S, E, C> runner = new AttemptRunner<>(cell.core, cell.instance(), invocation);
        adopt(runner);
        runner.launch();
    }

    private void setAlarm(long time) {
        if (alarm == null || alarm.time() != time) {
            cell.core.alarms.cancel(alarm);
            alarm = time == PendingWork.NEVER ? null : cell.core.alarms.set(time, this);
        }
    }

    /** An errand may also be that of an instance which was evicted, and has been restored since. */
    void adopt(AttemptRunner<S, E, C> runner) {
        if (!runners.contains(runner)) {
            runners = Stream.concat(runners.stream(), Stream.of(runner)).toList();
        }
    }

    /** Tells the instance of the attempts that have ended or timed out. */
    void collect(long now) {
        if (runners.isEmpty()) {
            return;
        }
        for (AttemptRunner<S, E, C> runner : runners) {
            cell.instance().collect(runner.attempt, now, receipt -> {
                cell.reporter().received(cell.instance(), receipt);
                // The key has had its effect, so another attempt's success with it is no late result to undo.
                runners.stream()
                        .filter(other -> receipt.kind() == AttemptDisposition.Kind.SUCCEEDED
                                && other.invocation.key().equals(runner.invocation.key()))
                        .forEach(other -> other.attempt.dismiss());
            });
        }
        runners = runners.stream().filter(runner -> !runner.attempt.isSettled()).toList();
    }

    /** The instance is leaving the runtime. */
    void abandon() {
        setAlarm(PendingWork.NEVER);
        runners.forEach(AttemptRunner::reportLate);
    }

    void dueStepFailed() {
        pause = Math.min(Math.max(2 * pause, FIRST_PAUSE), MAX_PAUSE);
        pausedUntil = cell.core.program.clock().millis() + pause;
    }

    void dueStepCommitted() {
        pause = 0;
        pausedUntil = Long.MIN_VALUE;
    }

    /** Makes the next update set an alarm, even for the same time as the one that has rung. */
    void woken() {
        setAlarm(PendingWork.NEVER);
    }

    /** The alarm rings, in its own thread. A runtime that is closing lets deadlines pass. */
    @Override
    public void run() {
        if (!cell.core.isClosing()) {
            cell.core.postOwn(cell.id, new InputEnvelope.Wake<>(null));
        }
    }
}
