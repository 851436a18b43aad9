package dev.detent.internal.table;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.expr.Field;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A workflow's timers, tasks and completions.
 *
 * @param firstTrigger the number of the first internal trigger. Internal triggers are numbered after the events, in
 *     written order
 * @param stateSchedules the schedule of each state, by state number. A state that has no schedule is absent
 */
public record Schedule(
        int firstTrigger, List<InternalTrigger> internalTriggers, Map<Integer, StateSchedule> stateSchedules) {
    public boolean isInternal(int trigger) {
        return trigger >= firstTrigger;
    }

    public boolean is(InternalTrigger.Kind kind, int trigger) {
        return isInternal(trigger) && internalTrigger(trigger).kind() == kind;
    }

    public InternalTrigger internalTrigger(int trigger) {
        return internalTriggers.get(trigger - firstTrigger);
    }

    public boolean hasTimers() {
        return internalTriggers.stream().anyMatch(internal -> internal.kind() == InternalTrigger.Kind.TIMER);
    }

    /** Returns the plan of a trigger, which must be a timer. */
    public TimerPlan timer(int trigger) {
        return requireNonNull(internalTrigger(trigger).timer());
    }

    public Stream<TimerPlan> timers() {
        return internalTriggers.stream().flatMap(internal -> Stream.ofNullable(internal.timer()));
    }

    /** Returns whether one timer is certain to fire before another, whose state is the same or a descendant. */
    public boolean precedes(int earlier, int later) {
        return timer(earlier)
                .precedes(
                        timer(later),
                        internalTrigger(earlier).state()
                                == internalTrigger(later).state());
    }

    /** Returns the distinct delays of the timers whose delay is constant, in milliseconds. */
    public Stream<Long> delays() {
        return timers().map(TimerPlan::constantMillis)
                .filter(delay -> delay > 0)
                .distinct();
    }

    public StateSchedule of(int state) {
        return stateSchedules.getOrDefault(state, StateSchedule.NONE);
    }

    /** Returns the task of a state, which must have one. */
    public TaskPlan taskOf(int state) {
        return requireNonNull(of(state).task());
    }

    /** Returns the plans of all states that have one, in written order. */
    public Stream<TaskPlan> plans() {
        return stateSchedules.keySet().stream()
                .sorted()
                .flatMap(state -> Stream.ofNullable(of(state).task()));
    }

    /** Returns the tasks that run Java code, each followed by its undo. */
    public Stream<TaskPlan> javaTasks() {
        return plans().filter(TaskPlan::isJava)
                .flatMap(task -> Stream.concat(Stream.of(task), Stream.ofNullable(task.undo())));
    }

    /** Returns each workflow that a state starts as its child. */
    public List<ChildWorkflow> childWorkflows() {
        return plans().flatMap(plan -> Stream.ofNullable(plan.children()))
                .map(ChildrenPlan::workflow)
                .distinct()
                .toList();
    }

    /**
     * Returns the state whose undo takes back a task that another version ran. That is the task's own state if it still
     * has an undo for the task, and otherwise the first state that has.
     *
     * @param state the task's own state, or a negative number if this version lacks it
     */
    public Optional<Integer> stateThatUndoes(int state, String task, String undo) {
        return Stream.concat(Stream.of(state), stateSchedules.keySet().stream().sorted())
                .filter(candidate -> Optional.ofNullable(of(candidate).task())
                        .filter(plan -> plan.undo() != null
                                && (plan.name().equals(task)
                                        || plan.undo().name().equals(undo)))
                        .isPresent())
                .findFirst();
    }

    /**
     * Returns the state that continues a task which another version had in the given state. That is the state itself if
     * it has any task, and otherwise the first ancestor or descendant that runs a task of the same name.
     */
    public Optional<Integer> continuationOfTask(int state, String task, StateHierarchy hierarchy) {
        return of(state).task() != null && taskOf(state).isJava()
                ? Optional.of(state)
                : stateSchedules.keySet().stream()
                        .filter(other -> of(other).task() != null
                                && taskOf(other).isJava()
                                && taskOf(other).name().equals(task)
                                && hierarchy.areOnOneBranch(state, other))
                        .min(Integer::compare);
    }

    /**
     * Returns whether the trigger is a timer that can never fire, because the given edges include a shorter timer that
     * is certain to exit the first timer's state.
     */
    public boolean isPreemptedByShorterTimer(int trigger, List<Edge> edges, StateHierarchy hierarchy) {
        if (!is(InternalTrigger.Kind.TIMER, trigger) || timer(trigger).delay() == null) {
            return false;
        }
        InternalTrigger timer = internalTrigger(trigger);
        return edges.stream()
                .filter(edge -> is(InternalTrigger.Kind.TIMER, edge.trigger())
                        && !internalTrigger(edge.trigger()).guarded())
                .map(Edge::trigger)
                .filter(other -> precedes(other, trigger)
                        && hierarchy.commonAncestor(internalTrigger(other).state(), timer.state())
                                == internalTrigger(other).state())
                .anyMatch(shorter -> edges.stream()
                        .filter(edge -> edge.trigger() == shorter)
                        .map(edge -> edge.transitions().first())
                        .allMatch(
                                enabled -> enabled.hasTarget() && hierarchy.contains(enabled.domain(), timer.state())));
    }

    /** Returns the trigger that stands for the given trigger when behaviour is compared. */
    public int representativeOf(int trigger) {
        return isInternal(trigger) ? internalTrigger(trigger).representative() : trigger;
    }

    /**
     * Returns the fields that the expressions of an internal trigger can read as {@code event.x}. Returns null for a
     * timer or a completion, which has no payload.
     */
    public @Nullable List<Field> payloadOf(int trigger) {
        InternalTrigger internal = internalTrigger(trigger);
        return switch (internal.kind()) {
            case TASK_DONE -> taskOf(internal.state()).result();
            case TASK_FAILED -> taskOf(internal.state()).failure();
            case TIMER, COMPLETION -> null;
        };
    }
}
