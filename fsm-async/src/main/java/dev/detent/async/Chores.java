package dev.detent.async;

import dev.detent.internal.step.Agenda;
import dev.detent.internal.step.Job;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the runtime owes one instance that has timers or tasks: an alarm for its next deadline, and the launching of its
 * attempts. It belongs to whoever has the slot's turn.
 */
final class Chores<S, E, C> implements Runnable {
    // A due step that fails is tried again after this many milliseconds, then after twice that, and so on.
    private static final long FIRST_PAUSE = 1_000;
    private static final long LONGEST_PAUSE = 64_000;

    private final Slot<S, E, C> slot;
    private Alarms.@Nullable Alarm alarm;

    /** Those of the agenda's jobs whose attempt is running. */
    private List<Job> launched = List.of();

    private long pause;
    private long pausedUntil = Long.MIN_VALUE;

    Chores(Slot<S, E, C> slot) {
        this.slot = slot;
    }

    /** Call after each change to the instance. Returns false if there is nothing more to do. */
    boolean update(Agenda agenda) {
        Host<S, E, C> host = slot.host;
        long next = agenda.nextStep();
        if (!agenda.jobs().isEmpty()) {
            List<Job> running = new ArrayList<>(launched);
            running.retainAll(agenda.jobs());
            for (Job job : agenda.launchable(host.program.clock().millis())) {
                if (!running.contains(job)) {
                    running.add(job);
                    new Errand<>(host, slot.instance(), job).launch();
                }
            }
            launched = List.copyOf(running);
            next = agenda.jobs().stream()
                    .filter(job -> !launched.contains(job))
                    .mapToLong(Job::due)
                    .reduce(next, Math::min);
        }
        launched = agenda.jobs().isEmpty() ? List.of() : launched;
        next = Math.max(next, pausedUntil);
        if (alarm == null || alarm.time() != next) {
            host.alarms.cancel(alarm);
            alarm = next == Agenda.NEVER ? null : host.alarms.set(next, this);
        }
        return alarm != null || !agenda.jobs().isEmpty();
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
        slot.host.alarms.cancel(alarm);
        alarm = null;
    }

    /** The alarm rings, in its own thread. */
    @Override
    public void run() {
        slot.host.wake(slot.id);
    }
}
