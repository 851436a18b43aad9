package dev.detent.async;

import dev.detent.internal.step.Agenda;
import dev.detent.internal.step.Job;
import dev.detent.internal.step.Receipt;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the runtime owes one instance that has timers or tasks: an alarm for its next deadline, and the launching and
 * collecting of its attempts. It belongs to whoever has the slot's turn.
 */
final class Chores<S, E, C> implements Runnable {
    // A due step that fails is tried again after this many milliseconds, then after twice that, and so on.
    private static final long FIRST_PAUSE = 1_000;
    private static final long LONGEST_PAUSE = 64_000;

    private final Slot<S, E, C> slot;
    private Alarms.@Nullable Alarm alarm;

    /** Those whose result is still to be collected. Replaced whole, as most instances have none. */
    private List<Errand<S, E, C>> errands = List.of();

    private long pause;
    private long pausedUntil = Long.MIN_VALUE;

    Chores(Slot<S, E, C> slot) {
        this.slot = slot;
    }

    /** Call after each change to the instance. Returns false if there is nothing more to do. */
    boolean update(Agenda agenda, boolean mayLaunch) {
        if (mayLaunch && !agenda.jobs().isEmpty()) {
            agenda.launchable(slot.host.program.clock().millis()).stream()
                    .filter(job -> !isRunning(job))
                    .toList()
                    .forEach(this::launch);
        }
        setAlarm(Math.max(
                pausedUntil,
                agenda.jobs().stream()
                        .filter(job -> !isRunning(job))
                        .mapToLong(Job::due)
                        .reduce(agenda.nextStep(), Math::min)));
        return alarm != null || !errands.isEmpty();
    }

    private boolean isRunning(Job job) {
        return errands.stream().anyMatch(errand -> errand.job.equals(job));
    }

    private void launch(Job job) {
        Errand<S, E, C> errand = new Errand<>(slot.host, slot.instance(), job);
        adopt(errand);
        errand.launch();
    }

    private void setAlarm(long time) {
        if (alarm == null || alarm.time() != time) {
            slot.host.alarms.cancel(alarm);
            alarm = time == Agenda.NEVER ? null : slot.host.alarms.set(time, this);
        }
    }

    /** An errand may also be that of an instance which was evicted, and has been restored since. */
    void adopt(Errand<S, E, C> errand) {
        if (!errands.contains(errand)) {
            errands = Stream.concat(errands.stream(), Stream.of(errand)).toList();
        }
    }

    /** Tells the instance of the attempts that have ended or timed out. */
    void collect(long now) {
        if (errands.isEmpty()) {
            return;
        }
        for (Errand<S, E, C> errand : errands) {
            slot.instance().collect(errand.attempt, now, receipt -> {
                slot.reporter().received(slot.instance(), receipt);
                // The key has had its effect, so another attempt's success with it is no late result to undo.
                errands.stream()
                        .filter(other -> receipt.kind() == Receipt.Kind.SUCCEEDED
                                && other.job.key().equals(errand.job.key()))
                        .forEach(other -> other.attempt.dismiss());
            });
        }
        errands = errands.stream().filter(errand -> !errand.attempt.isSettled()).toList();
    }

    /** The instance is leaving the runtime. */
    void abandon() {
        setAlarm(Agenda.NEVER);
        errands.forEach(Errand::reportLate);
    }

    void dueStepFailed() {
        pause = Math.min(Math.max(2 * pause, FIRST_PAUSE), LONGEST_PAUSE);
        pausedUntil = slot.host.program.clock().millis() + pause;
    }

    void dueStepHeld() {
        pause = 0;
        pausedUntil = Long.MIN_VALUE;
    }

    /** Makes the next update set an alarm, even for the same time as the one that has rung. */
    void woken() {
        setAlarm(Agenda.NEVER);
    }

    /** The alarm rings, in its own thread. A runtime that is closing lets deadlines pass. */
    @Override
    public void run() {
        if (!slot.host.isClosing()) {
            slot.host.postOwn(slot.id, new Input.Wake<>(null));
        }
    }
}
