package dev.detent.internal.step;

import dev.detent.internal.table.Schedule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an instance has pending: timers, tasks and held events. Immutable. Times are in epoch milliseconds.
 *
 * <p>A timer that has fired, and a task that has ended, stay listed while their state is active. So when a snapshot
 * lacks one, that can only mean that the state has gained it since.
 *
 * @param held oldest first
 */
public record Agenda(List<Timer> timers, List<Job> jobs, List<Held> held) {
    /** The one empty agenda, so that a step can tell by identity that nothing is pending. */
    public static final Agenda NONE = new Agenda(List.of(), List.of(), List.of());

    public static final long NEVER = Long.MAX_VALUE;

    /** The most events that an instance holds. */
    static final int MOST_HELD = 1_000;

    /** @param due {@link #NEVER} once it is used up */
    record Timer(int trigger, long due) {}

    /** @param payload the event's declared fields; null if it came with no payload */
    record Held(int event, @Nullable Map<String, Object> payload) {}

    static Agenda of(List<Timer> timers, List<Job> jobs, List<Held> held) {
        return timers.isEmpty() && jobs.isEmpty() && held.isEmpty() ? NONE : new Agenda(timers, jobs, held);
    }

    /** When a timer or a task's ending next calls for a step. */
    public long nextStep() {
        long next = NEVER;
        for (Timer timer : timers) {
            next = Math.min(next, timer.due());
        }
        for (Job job : jobs) {
            next = job.hasEnding() ? Math.min(next, job.due()) : next;
        }
        return next;
    }

    /** When there is next something to do: a step, or an attempt. */
    public long nextDeadline() {
        return jobs.stream().mapToLong(Job::due).reduce(nextStep(), Math::min);
    }

    /**
     * The attempts to launch. A first attempt goes ahead of any step, as a task runs at least once; a retry waits for
     * the steps that are due, which may make it needless.
     */
    public List<Job> launchable(long now) {
        return jobs.isEmpty()
                ? jobs
                : jobs.stream()
                        .filter(job -> job.isWaiting() && job.due() <= now && (job.attempt() == 1 || nextStep() > now))
                        .toList();
    }

    /**
     * Returns the triggers of the active states that cannot come again: timers that have fired, and tasks that are
     * over.
     */
    public Set<Integer> spentSignals(Schedule schedule) {
        Stream<Integer> fired =
                timers.stream().filter(timer -> timer.due() == NEVER).map(Timer::trigger);
        Stream<Integer> ended = jobs.stream()
                .filter(job -> job.status() == Job.Status.OVER)
                .map(job -> schedule.of(job.state()))
                .flatMap(duties -> Stream.of(duties.done(), duties.failed()))
                .filter(schedule::isSignal);
        return Stream.concat(fired, ended).collect(Collectors.toUnmodifiableSet());
    }

    public Optional<Job> job(String key) {
        return jobs.stream().filter(job -> job.key().equals(key)).findFirst();
    }

    /** Of timers due together, the first written. */
    Optional<Timer> timerAt(long time) {
        return timers.stream().filter(timer -> timer.due() == time).min(Comparator.comparingInt(Timer::trigger));
    }

    Job endingAt(long time) {
        return jobs.stream()
                .filter(job -> job.hasEnding() && job.due() == time)
                .findFirst()
                .orElseThrow();
    }

    Agenda with(Timer timer) {
        return new Agenda(replacing(timers, timer, other -> other.trigger() == timer.trigger()), jobs, held);
    }

    Agenda with(Job job) {
        return new Agenda(timers, replacing(jobs, job, other -> other.state() == job.state()), held);
    }

    Agenda with(Held event) {
        return new Agenda(timers, jobs, replacing(held, event, other -> false));
    }

    @SuppressWarnings("ReferenceEquality") // The same event may be held twice.
    Agenda without(Held event) {
        return of(timers, jobs, held.stream().filter(other -> other != event).toList());
    }

    /** With the state's timers armed and its task queued, unless they are. */
    Agenda starting(int state, Schedule schedule, long now, Supplier<String> key) {
        Agenda agenda = this;
        for (int trigger : schedule.of(state).timers()) {
            if (timers.stream().noneMatch(timer -> timer.trigger() == trigger)) {
                agenda = agenda.with(
                        new Timer(trigger, now + schedule.signal(trigger).delay()));
            }
        }
        boolean gainsTask = schedule.of(state).task() != null && jobs.stream().noneMatch(job -> job.state() == state);
        return gainsTask ? agenda.with(Job.waiting(state, key.get(), 1, now)) : agenda;
    }

    Agenda stopping(int state, Schedule schedule) {
        return of(
                List.copyOf(timers.stream()
                        .filter(timer -> schedule.signal(timer.trigger()).state() != state)
                        .toList()),
                List.copyOf(jobs.stream().filter(job -> job.state() != state).toList()),
                held);
    }

    /** Puts the item in the place of the one that it replaces, or else last. */
    private static <T> List<T> replacing(List<T> items, T item, Predicate<T> replaced) {
        List<T> changed = new ArrayList<>(items);
        changed.replaceAll(other -> replaced.test(other) ? item : other);
        if (items.stream().noneMatch(replaced)) {
            changed.add(item);
        }
        return List.copyOf(changed);
    }
}
