package dev.detent.internal.pending;

import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TaskPlan;
import dev.detent.internal.table.TimerPlan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An instance's timers, invocations and deferred events, with the past on which they depend, its tasks to undo and its
 * family. This record is immutable. Times are in epoch milliseconds.
 *
 * <p>A timer that has fired, and a task that has ended, stay listed while their state is active. So if a snapshot lacks
 * a timer or a task, the state must have gained it since the snapshot was written, or the timer reads an optional field
 * that has no value.
 *
 * @param deferredEvents the deferred events, oldest first
 */
public record PendingWork(
        List<Timer> timers,
        List<Invocation> invocations,
        List<QueuedEvent> deferredEvents,
        InstancePast past,
        UndoLog undoLog,
        Family family) {
    /** The only empty value, so that a step can tell by identity that nothing is pending. */
    public static final PendingWork NONE =
            new PendingWork(List.of(), List.of(), List.of(), InstancePast.NONE, UndoLog.NONE, Family.NONE);

    public static final long NEVER = Long.MAX_VALUE;

    /** The maximum number of deferred events that an instance keeps. */
    public static final int MAX_DEFERRED_EVENTS = 1_000;

    /**
     * A timer of an active state.
     *
     * @param due the deadline, or {@link #NEVER} once the timer has fired
     * @param since when the state was entered or, if that is later, the latest round of a timer that repeats. It is 0
     *     for a {@linkplain TimerPlan#isFixed fixed} timer, which has no need of it
     * @param isProvisional whether the deadline is still to be worked out, as of the time in {@code due}. Only a
     *     process without the workflow's Java makes such a timer, and restoring its snapshot works the deadline out
     */
    public record Timer(int trigger, long due, long since, boolean isProvisional) {
        public Timer(int trigger, long due, long since) {
            this(trigger, due, since, false);
        }

        public Timer(int trigger, long due) {
            this(trigger, due, 0);
        }

        public Timer fired() {
            return new Timer(trigger, NEVER, since);
        }
    }

    /**
     * An event that waits for a state to take it, because it was deferred or has been raised.
     *
     * @param payload the event's declared fields, or null if the event came with no payload
     */
    public record QueuedEvent(int event, @Nullable Map<String, Object> payload) {}

    public static PendingWork of(
            List<Timer> timers, List<Invocation> invocations, List<QueuedEvent> deferred, InstancePast past) {
        return NONE.copy(timers, invocations, deferred, past);
    }

    private PendingWork copy(
            List<Timer> newTimers, List<Invocation> newInvocations, List<QueuedEvent> deferred, InstancePast newPast) {
        return new PendingWork(newTimers, newInvocations, deferred, newPast, undoLog, family).orNone();
    }

    private PendingWork orNone() {
        return hasOnlyPast() && past.equals(InstancePast.NONE) ? NONE : this;
    }

    private boolean hasOnlyPast() {
        return timers.isEmpty()
                && invocations.isEmpty()
                && deferredEvents.isEmpty()
                && undoLog.isEmpty()
                && family.isNone();
    }

    /** Returns the pending work of an instance that has none, but records that its states were entered at one time. */
    public static PendingWork enteredAt(List<Integer> states, long time) {
        return NONE.with(InstancePast.RECORDING.afterStep(states, Map.of(), time));
    }

    /** Returns the time from which {@link #enteredAt} makes this value, or {@link #NEVER} if there is no such time. */
    public long onlyEntryTime() {
        return hasOnlyPast() ? past.onlyEntryTime() : NEVER;
    }

    /** Returns whether there is nothing but timers, and the times at which the active states were entered. */
    public boolean hasOnlyTimersAndEntries() {
        return invocations.isEmpty()
                && deferredEvents.isEmpty()
                && undoLog.isEmpty()
                && family.isNone()
                && past.hasOnlyEntries();
    }

    /** Returns the earliest time at which a timer, the end of a task or upkeep needs a step, or {@link #NEVER}. */
    public long nextStepTime() {
        long next = upkeepTime();
        for (Timer timer : timers) {
            next = Math.min(next, timer.due());
        }
        for (Invocation invocation : invocations) {
            next = invocation.hasEnding() ? Math.min(next, invocation.due()) : next;
        }
        return next;
    }

    /**
     * Returns when a step is due that has no trigger: the start of a child, the beginning of work that an upgrade has
     * brought, or the end of a wait for an attempt that has timed out.
     */
    public long upkeepTime() {
        ParentLink parent = family.parent();
        long next = Math.min(undoLog.nextExpiry(), parent == null ? NEVER : parent.startDue());
        for (Invocation invocation : invocations) {
            next = invocation.isToBegin() ? Math.min(next, invocation.due()) : next;
        }
        return next;
    }

    /** Returns whether a step must end with {@link Upkeep#afterStep}. */
    public boolean needsUpkeep() {
        return !undoLog.isEmpty() || upkeepTime() != NEVER;
    }

    /** Returns whether the next deadline is that of something other than a timer or a retry. */
    public boolean hasWorkDueAtOnce() {
        long next = nextDeadline();
        return upkeepTime() == next
                || runnable().stream().anyMatch(own -> own.due() == next && (own.attempt() == 1 || !own.isWaiting()));
    }

    /**
     * Returns the invocations that a runtime works for. They include the open attempts of states that have been left,
     * because an undo waits for those. They exclude a task that has the key of an undo which is yet to end.
     */
    public List<Invocation> runnable() {
        if (undoLog.isEmpty()) {
            return invocations;
        }
        Stream<Invocation> abandoned = undoLog.records().stream()
                .flatMap(own -> own.open().stream())
                .filter(open -> open.awaitedUntil() == NEVER)
                .map(UndoRecord.OpenAttempt::invocation)
                .filter(open -> invocations.stream().noneMatch(open::isSameAs));
        return Stream.concat(invocations.stream().filter(own -> !waitsForUndo(own)), abandoned)
                .toList();
    }

    public boolean waitsForUndo(Invocation task) {
        return !task.isUndo()
                && task.isWaiting()
                && undoLog.recordOf(task)
                        .filter(own -> own.isDue() && own.serial() != task.serial())
                        .isPresent();
    }

    /** Returns the undo that is running or parked. An instance has one at a time. */
    public Optional<Invocation> undo() {
        return invocations.stream().filter(Invocation::isUndo).findFirst();
    }

    /** Returns the earliest time at which a step or an attempt is due, or {@link #NEVER}. */
    public long nextDeadline() {
        return runnable().stream().mapToLong(Invocation::due).reduce(nextStepTime(), Math::min);
    }

    /**
     * Returns the triggers of the active states that cannot come again: timers that have fired, and tasks that are
     * over. A parked task can still succeed.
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

    public Optional<Invocation> invocationOf(int state) {
        return invocations.stream()
                .filter(invocation -> invocation.state() == state && !invocation.isUndo())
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
        return copy(
                replacing(timers, timer, other -> other.trigger() == timer.trigger()),
                invocations,
                deferredEvents,
                past);
    }

    public PendingWork with(Invocation invocation) {
        return copy(
                timers,
                replacing(
                        invocations,
                        invocation,
                        other -> other.state() == invocation.state() && other.isUndo() == invocation.isUndo()),
                deferredEvents,
                past);
    }

    public PendingWork with(QueuedEvent event) {
        return copy(timers, invocations, replacing(deferredEvents, event, other -> false), past);
    }

    public PendingWork with(InstancePast changed) {
        return copy(timers, invocations, deferredEvents, changed);
    }

    public PendingWork with(UnsettledKeys keys) {
        return with(past.with(keys));
    }

    public PendingWork with(UndoLog changed) {
        return new PendingWork(timers, invocations, deferredEvents, past, changed, family).orNone();
    }

    public PendingWork with(Family changed) {
        return new PendingWork(timers, invocations, deferredEvents, past, undoLog, changed).orNone();
    }

    public PendingWork without(Predicate<Invocation> dropped) {
        return copy(timers, invocations.stream().filter(dropped.negate()).toList(), deferredEvents, past);
    }

    @SuppressWarnings("ReferenceEquality") // The same event may be deferred twice.
    public PendingWork without(QueuedEvent event) {
        return copy(
                timers,
                invocations,
                deferredEvents.stream().filter(other -> other != event).toList(),
                past);
    }

    /** Returns this pending work with the state's fixed timers armed. {@link Deadlines} arms the others. */
    public PendingWork startingTimers(int state, Schedule schedule, long now) {
        PendingWork pendingWork = this;
        for (int trigger : schedule.of(state).timers()) {
            TimerPlan plan = schedule.timer(trigger);
            if (plan.isFixed()) {
                pendingWork = pendingWork.with(new Timer(trigger, now + plan.constantMillis()));
            }
        }
        return pendingWork;
    }

    public Optional<Timer> timer(int trigger) {
        return timers.stream().filter(timer -> timer.trigger() == trigger).findFirst();
    }

    public PendingWork withoutTimer(int trigger) {
        return copy(
                timers.stream().filter(timer -> timer.trigger() != trigger).toList(),
                invocations,
                deferredEvents,
                past);
    }

    /**
     * Returns this pending work with the state's task queued. The task gets the key of the state's previous invocation
     * if that invocation may have taken effect. A task that has a {@code key} expression gets {@link
     * Invocation#NO_KEY}.
     *
     * @param revision the revision at which the task begins
     */
    public PendingWork startingTask(int state, Table table, @Nullable String id, long revision, long now) {
        TaskPlan plan = table.schedule().taskOf(state);
        if (!plan.isJava()) {
            return with(Invocation.waiting(state, Invocation.newKey(table, id, state, revision), revision + 1, 1, now)
                    .with(Invocation.Status.ACTIVE, now, Map.of()));
        }
        String key = plan.key() != null
                ? Invocation.NO_KEY
                : past.unsettledKeys()
                        .reusableBy(table.states().get(state))
                        .orElseGet(() -> Invocation.newKey(table, id, state, revision));
        return with(Invocation.waiting(state, key, revision + 1, 1, now))
                .with(past.unsettledKeys().without(plan, key));
    }

    /**
     * Returns this pending work without the state's timers, task and children. The key of a waiting task becomes
     * unsettled, and a success that no step has taken is undone.
     */
    public PendingWork stopping(int state, Table table) {
        Optional<Invocation> task = invocationOf(state);
        PendingWork stopped = copy(
                        List.copyOf(timers.stream()
                                .filter(timer -> table.schedule()
                                                .internalTrigger(timer.trigger())
                                                .state()
                                        != state)
                                .toList()),
                        List.copyOf(invocations.stream()
                                .filter(invocation -> invocation.state() != state || invocation.isUndo())
                                .toList()),
                        deferredEvents,
                        task.filter(Invocation::isWaiting)
                                .map(abandoned -> past.with(unsettling(abandoned, table, true)))
                                .orElse(past))
                .with(family.without(state));
        return task.filter(own -> own.status() == Invocation.Status.SUCCEEDED)
                .map(late -> Compensation.late(stopped, late))
                .orElse(stopped);
    }

    /**
     * Returns the unsettled keys with the invocation's key added.
     *
     * @param mayHaveTakenEffect false if the task is known to have been refused
     */
    public UnsettledKeys unsettling(Invocation invocation, Table table, boolean mayHaveTakenEffect) {
        TaskPlan plan = table.schedule().taskOf(invocation.state());
        return past.unsettledKeys()
                .with(new UnsettledKeys.Key(
                        table.states().get(invocation.state()),
                        plan.name(),
                        invocation.key(),
                        mayHaveTakenEffect && plan.key() == null));
    }

    /** Returns this pending work with the timers of the given states counted from the given times of entry. */
    public PendingWork restartingTimers(Map<Integer, Long> entries, Schedule schedule) {
        List<Timer> restarted = Lists.map(timers, timer -> {
            InternalTrigger trigger = schedule.internalTrigger(timer.trigger());
            Long entry = entries.get(trigger.state());
            return entry == null || !schedule.timer(timer.trigger()).isFixed()
                    ? timer
                    : new Timer(
                            timer.trigger(),
                            entry + schedule.timer(timer.trigger()).constantMillis());
        });
        return copy(restarted, invocations, deferredEvents, past);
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
