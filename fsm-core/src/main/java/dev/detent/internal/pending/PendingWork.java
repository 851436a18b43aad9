package dev.detent.internal.pending;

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
 * An instance's timers, invocations and deferred events. This record is immutable. Times are in epoch milliseconds.
 *
 * <p>A timer that has fired, and a task that has ended, stay listed while their state is active. So if a snapshot lacks
 * a timer or a task, the state must have gained it since the snapshot was written.
 *
 * @param deferredEvents the deferred events, oldest first
 */
public record PendingWork(List<Timer> timers, List<Invocation> invocations, List<DeferredEvent> deferredEvents) {
    /** The only empty value, so that a step can tell by identity that nothing is pending. */
    public static final PendingWork NONE = new PendingWork(List.of(), List.of(), List.of());

    public static final long NEVER = Long.MAX_VALUE;

    /** The maximum number of deferred events that an instance keeps. */
    public static final int MAX_DEFERRED_EVENTS = 1_000;

    /**
     * A timer of an active state.
     *
     * @param due the deadline, or {@link #NEVER} once the timer has fired
     */
    public record Timer(int trigger, long due) {}

    /**
     * An event that is kept until a state takes it.
     *
     * @param payload the event's declared fields, or null if the event came with no payload
     */
    public record DeferredEvent(int event, @Nullable Map<String, Object> payload) {}

    public static PendingWork of(List<Timer> timers, List<Invocation> invocations, List<DeferredEvent> deferred) {
        return timers.isEmpty() && invocations.isEmpty() && deferred.isEmpty()
                ? NONE
                : new PendingWork(timers, invocations, deferred);
    }

    /** Returns the earliest time at which a timer or the end of a task needs a step, or {@link #NEVER}. */
    public long nextStepTime() {
        long next = NEVER;
        for (Timer timer : timers) {
            next = Math.min(next, timer.due());
        }
        for (Invocation invocation : invocations) {
            next = invocation.hasEnding() ? Math.min(next, invocation.due()) : next;
        }
        return next;
    }

    /** Returns the earliest time at which a step or an attempt is due, or {@link #NEVER}. */
    public long nextDeadline() {
        return invocations.stream().mapToLong(Invocation::due).reduce(nextStepTime(), Math::min);
    }

    /**
     * Returns the triggers of the active states that cannot come again: timers that have fired, and tasks that are
     * over.
     */
    public Set<Integer> spentTriggers(Schedule schedule) {
        Stream<Integer> fired =
                timers.stream().filter(timer -> timer.due() == NEVER).map(Timer::trigger);
        Stream<Integer> ended = invocations.stream()
                .filter(invocation -> invocation.status() == Invocation.Status.OVER)
                .map(invocation -> schedule.of(invocation.state()))
                .flatMap(stateSchedule -> Stream.of(stateSchedule.done(), stateSchedule.failed()))
                .filter(schedule::isInternal);
        return Stream.concat(fired, ended).collect(Collectors.toUnmodifiableSet());
    }

    public Optional<Invocation> invocation(String key) {
        return invocations.stream()
                .filter(invocation -> invocation.key().equals(key))
                .findFirst();
    }

    /** Returns the timer that is due at exactly this time. Of several such timers, returns the first written. */
    public Optional<Timer> timerAt(long time) {
        return timers.stream().filter(timer -> timer.due() == time).min(Comparator.comparingInt(Timer::trigger));
    }

    public Invocation endingAt(long time) {
        return invocations.stream()
                .filter(invocation -> invocation.hasEnding() && invocation.due() == time)
                .findFirst()
                .orElseThrow();
    }

    public PendingWork with(Timer timer) {
        return new PendingWork(
                replacing(timers, timer, other -> other.trigger() == timer.trigger()), invocations, deferredEvents);
    }

    public PendingWork with(Invocation invocation) {
        return new PendingWork(
                timers,
                replacing(invocations, invocation, other -> other.state() == invocation.state()),
                deferredEvents);
    }

    public PendingWork with(DeferredEvent event) {
        return new PendingWork(timers, invocations, replacing(deferredEvents, event, other -> false));
    }

    @SuppressWarnings("ReferenceEquality") // The same event may be deferred twice.
    public PendingWork without(DeferredEvent event) {
        return of(
                timers,
                invocations,
                deferredEvents.stream().filter(other -> other != event).toList());
    }

    /** Returns this pending work with the state's timers armed and its task queued, unless they already are. */
    public PendingWork starting(int state, Schedule schedule, long now, Supplier<String> key) {
        PendingWork pendingWork = this;
        for (int trigger : schedule.of(state).timers()) {
            if (timers.stream().noneMatch(timer -> timer.trigger() == trigger)) {
                pendingWork = pendingWork.with(new Timer(
                        trigger, now + schedule.internalTrigger(trigger).delay()));
            }
        }
        boolean gainsTask = schedule.of(state).task() != null
                && invocations.stream().noneMatch(invocation -> invocation.state() == state);
        return gainsTask ? pendingWork.with(Invocation.waiting(state, key.get(), 1, now)) : pendingWork;
    }

    public PendingWork stopping(int state, Schedule schedule) {
        return of(
                List.copyOf(timers.stream()
                        .filter(timer ->
                                schedule.internalTrigger(timer.trigger()).state() != state)
                        .toList()),
                List.copyOf(invocations.stream()
                        .filter(invocation -> invocation.state() != state)
                        .toList()),
                deferredEvents);
    }

    /** Returns a copy of the list in which the item replaces the matching element, or is appended if none matches. */
    private static <T> List<T> replacing(List<T> items, T item, Predicate<T> replaced) {
        List<T> changed = new ArrayList<>(items);
        changed.replaceAll(other -> replaced.test(other) ? item : other);
        if (items.stream().noneMatch(replaced)) {
            changed.add(item);
        }
        return List.copyOf(changed);
    }
}
