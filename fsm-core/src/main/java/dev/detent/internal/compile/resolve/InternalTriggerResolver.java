package dev.detent.internal.compile.resolve;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;

import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.State;
import dev.detent.internal.definition.TimerDeclaration;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.table.ChildrenPlan;
import dev.detent.internal.table.DenseNumbering;
import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.StateHierarchy;
import dev.detent.internal.table.StateSchedule;
import dev.detent.internal.table.TaskPlan;
import dev.detent.internal.table.TimerPlan;
import dev.detent.internal.time.WorkingCalendar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the internal triggers that transitions wait for (timers, ends of tasks, and completions), and builds the
 * {@link StateSchedule} of each state.
 */
final class InternalTriggerResolver {
    private record Key(
            InternalTrigger.Kind kind, int state, @Nullable TimerPlan timer) {}

    /** The parent, timers and task of a state. Only leaves that agree in all three can be merged. */
    private record ScheduleKey(
            int parent,
            List<TimerPlan> timers,
            List<Boolean> catchUps,
            @Nullable TaskPlan task) {}

    private final List<State> states;
    private final StateHierarchy tree;
    private final int firstTrigger;
    private final LabelChecker labelChecker;
    private final CalendarChecker calendars;
    private final Findings findings;
    private final Map<Integer, TaskPlan> tasks = new TreeMap<>();
    private final Set<Key> guarded = new HashSet<>();

    /** The first transition that waits for each timer. The timer's other transitions must agree with it. */
    private final Map<Key, Transition> firstOfTimer = new HashMap<>();

    private @Nullable SourceSpan lastDisagreement;
    private final DenseNumbering<Key> keys = new DenseNumbering<>();

    InternalTriggerResolver(
            List<State> states,
            StateHierarchy tree,
            int firstTrigger,
            LabelChecker labelChecker,
            CalendarChecker calendars,
            TaskChecker taskChecker,
            Findings findings) {
        this.labelChecker = labelChecker;
        this.calendars = calendars;
        this.states = states;
        this.tree = tree;
        this.firstTrigger = firstTrigger;
        this.findings = findings;
        for (int state = 0; state < states.size(); state++) {
            int number = state;
            taskChecker.planOf(states.get(state)).ifPresent(plan -> tasks.put(number, plan));
        }
    }

    /** Returns the checked timer, or empty after reporting why it is faulty. */
    Optional<TimerPlan> planOf(TimerDeclaration declared) {
        Optional<Expr> expression = Optional.ofNullable(declared.expression())
                .flatMap(written -> labelChecker.deadline(written, declared.kind()));
        Optional<WorkingCalendar> calendar =
                Optional.ofNullable(declared.calendar()).flatMap(calendars::resolve);
        return expression.isEmpty() == (declared.expression() == null)
                        && calendar.isEmpty() == (declared.calendar() == null)
                ? Optional.of(new TimerPlan(
                        declared.kind(),
                        declared.delay(),
                        expression.orElse(null),
                        calendar.orElse(null),
                        declared.text()))
                : Optional.empty();
    }

    /**
     * Returns the internal trigger that a transition has in one of its sources. Returns empty if that trigger can never
     * occur in the source.
     *
     * @param mention the place at which the source is named, for reporting a trigger that cannot occur; null if the
     *     source is only matched by {@code "*"}
     */
    Optional<Integer> triggerOf(Transition transition, @Nullable TimerPlan plan, int source, @Nullable Name mention) {
        Optional<InternalTrigger.Kind> kind = kindOf(transition.trigger(), source);
        if (kind.isEmpty()
                && mention != null
                && !states.get(source).partial()
                && !states.get(source).hasWork()) {
            boolean done = transition.trigger() == Transition.Trigger.DONE;
            findings.add(
                    DiagnosticCode.IMPOSSIBLE_GUARD,
                    mention.place(),
                    quote(mention.text()) + (done ? " is never done" : " never fails"),
                    done
                            ? "give it 'task', 'children' or 'compensate', a final child, or regions that each"
                                    + " have a final child"
                            : "only a state with 'task', 'children' or 'compensate' can fail");
        }
        if (kind.equals(Optional.of(InternalTrigger.Kind.TASK_DONE)) && canComplete(source)) {
            findings.add(
                    DiagnosticCode.AMBIGUOUS_TRANSITION,
                    transition.place(),
                    quote(states.get(source).name().text())
                            + " is done both when its own work ends and when its states finish",
                    "move its 'task', 'children' or 'compensate' to a state within it");
        }
        if (kind.equals(Optional.of(InternalTrigger.Kind.TASK_DONE)) && mention != null) {
            checkChildrenCanCount(source, mention);
        }
        Optional<Key> key = kind.map(found -> new Key(found, source, plan));
        key.filter(found -> transition.isGuarded()).ifPresent(guarded::add);
        key.filter(found -> found.kind() == InternalTrigger.Kind.TIMER)
                .ifPresent(timer -> checkCatchUp(timer, transition));
        return key.map(this::trigger);
    }

    private void checkChildrenCanCount(int state, Name mention) {
        ChildrenPlan children = requireNonNull(tasks.get(state)).children();
        if (children != null
                && children.failOn().containsAll(children.workflow().finalStates())) {
            findings.add(
                    DiagnosticCode.IMPOSSIBLE_GUARD,
                    mention.place(),
                    quote(mention.text()) + " is never done, as no child "
                            + quote(children.workflow().name()) + " can count",
                    "give the child a final state that is not under 'failOn'");
        }
    }

    /** Reports a transition that disagrees with an earlier one about their timer, once for all its sources. */
    private void checkCatchUp(Key timer, Transition transition) {
        Transition first = firstOfTimer.computeIfAbsent(timer, key -> transition);
        if (first.catchUp() != transition.catchUp() && !transition.place().equals(lastDisagreement)) {
            lastDisagreement = transition.place();
            findings.add(
                    DiagnosticCode.AMBIGUOUS_TRANSITION,
                    transition.place(),
                    "the transitions " + quote(name(timer)) + " from "
                            + quote(states.get(timer.state()).name().text())
                            + " share one timer, but only some of them have 'catchUp'",
                    "give 'catchUp' to all of them or to none; the first is on line "
                            + first.place().line());
        }
    }

    private boolean catchesUp(Key key) {
        Transition first = firstOfTimer.get(key);
        return first != null && first.catchUp();
    }

    private Optional<InternalTrigger.Kind> kindOf(Transition.Trigger trigger, int source) {
        if (trigger == Transition.Trigger.TIMER) {
            return Optional.of(InternalTrigger.Kind.TIMER);
        }
        boolean done = trigger == Transition.Trigger.DONE;
        if (tasks.containsKey(source)) {
            return Optional.of(done ? InternalTrigger.Kind.TASK_DONE : InternalTrigger.Kind.TASK_FAILED);
        }
        return done && canComplete(source) ? Optional.of(InternalTrigger.Kind.COMPLETION) : Optional.empty();
    }

    private boolean canComplete(int state) {
        return tree.isComplete(state, child -> true);
    }

    /** Builds the schedule. Call this after the last call of {@link #triggerOf}. */
    Schedule schedule() {
        Map<Integer, List<Key>> byState = new TreeMap<>();
        tasks.keySet().forEach(state -> byState.put(state, new ArrayList<>()));
        keys.values()
                .forEach(key -> byState.computeIfAbsent(key.state(), state -> new ArrayList<>())
                        .add(key));
        Map<ScheduleKey, Integer> representatives = new HashMap<>();
        Map<Integer, StateSchedule> stateSchedule = new HashMap<>();
        byState.forEach((state, own) -> stateSchedule.put(state, stateSchedule(state, own, representatives)));

        Map<Key, Integer> representativeTriggers = new HashMap<>();
        List<InternalTrigger> internalTriggers = new ArrayList<>();
        for (Key key : keys.values()) {
            Key representativeKey = new Key(
                    key.kind(), requireNonNull(stateSchedule.get(key.state())).representative(), key.timer());
            int representative = representativeTriggers.computeIfAbsent(representativeKey, first -> trigger(key));
            internalTriggers.add(new InternalTrigger(
                    key.kind(),
                    key.state(),
                    key.timer(),
                    name(key),
                    representative,
                    guarded.contains(key),
                    catchesUp(key)));
        }
        return new Schedule(firstTrigger, List.copyOf(internalTriggers), stateSchedule);
    }

    private StateSchedule stateSchedule(int state, List<Key> own, Map<ScheduleKey, Integer> representatives) {
        List<Key> timers = own.stream()
                .filter(key -> key.kind() == InternalTrigger.Kind.TIMER)
                .toList();
        ScheduleKey shape = new ScheduleKey(
                tree.parent(state),
                timers.stream().map(key -> requireNonNull(key.timer())).toList(),
                timers.stream().map(this::catchesUp).toList(),
                tasks.get(state));
        boolean mayMerge = tree.isLeaf(state) && !tree.isParallel(tree.parent(state));
        return new StateSchedule(
                timers.stream().map(this::trigger).toList(),
                shape.task(),
                find(own, Set.of(InternalTrigger.Kind.TASK_DONE, InternalTrigger.Kind.COMPLETION)),
                find(own, Set.of(InternalTrigger.Kind.TASK_FAILED)),
                mayMerge ? representatives.computeIfAbsent(shape, first -> state) : state);
    }

    private int find(List<Key> own, Set<InternalTrigger.Kind> kinds) {
        return own.stream()
                .filter(key -> kinds.contains(key.kind()))
                .map(this::trigger)
                .findFirst()
                .orElse(StateSchedule.NO_TRIGGER);
    }

    private int trigger(Key key) {
        return firstTrigger + keys.numberOf(key);
    }

    private String name(Key key) {
        return switch (key.kind()) {
            case TIMER -> requireNonNull(key.timer()).name();
            case TASK_DONE -> "done:" + requireNonNull(tasks.get(key.state())).name();
            case TASK_FAILED ->
                "failed:" + requireNonNull(tasks.get(key.state())).name();
            case COMPLETION -> "done:" + states.get(key.state()).name().text();
        };
    }
}
