package dev.detent.internal.simulate;

import static java.util.Objects.requireNonNullElse;

import dev.detent.Outcome;
import dev.detent.PermanentFailureException;
import dev.detent.internal.driver.AttemptTracker;
import dev.detent.internal.driver.Command;
import dev.detent.internal.driver.FamilyMember;
import dev.detent.internal.driver.FamilyScheduler;
import dev.detent.internal.driver.InstanceDriver;
import dev.detent.internal.driver.InstanceFactory;
import dev.detent.internal.driver.LaunchPolicy;
import dev.detent.internal.driver.Progress;
import dev.detent.internal.driver.RunningAttempt;
import dev.detent.internal.driver.StepBudget;
import dev.detent.internal.driver.StepResult;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Slots;
import dev.detent.internal.pending.ChildEnd;
import dev.detent.internal.pending.Compensation;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.ParentLink;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.RestingState;
import dev.detent.internal.step.TaskAttempt;
import dev.detent.internal.table.Stimulus;
import dev.detent.internal.table.TaskPlan;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An instance for which time passes, and tasks end, only when a stimulus says so. A task counts as begun once its state
 * has been entered. The instance waits for an async action in the caller's thread.
 */
public final class SimulatedInstance<S, E, C> implements FamilyMember.Runner {
    private final Interpreter<S, E, C> interpreter;
    private final AttemptTracker<C> attempts = new AttemptTracker<>();
    private final Simulator<S, E, C> simulator;
    private final Consumer<Outcome.Applied<S, E>> applied;
    private final FamilyMember member;

    /** The final state that a stimulus has put this child in, if one has. */
    private @Nullable String givenEnd;

    SimulatedInstance(
            Simulator<S, E, C> simulator,
            @Nullable C context,
            RestingState initial,
            Consumer<Outcome.Applied<S, E>> applied,
            FamilyMember member) {
        interpreter = new Interpreter<>(
                simulator.linkedWorkflow, requireNonNullElse(member.id(), "simulation"), context, initial);
        this.member = member;

        this.simulator = simulator;
        this.applied = applied;
    }

    /** Returns the interpreter, for reading only. Only stimuli may change the instance. */
    @Override
    public Interpreter<S, E, C> interpreter() {
        return interpreter;
    }

    /** Returns the number of the table's row that the instance is in, which the searches compare with their own. */
    public int row() {
        return interpreter.row();
    }

    public void start() {
        member.attach(this);
        drive(new Command.Start<>());
        settle();
    }

    /**
     * Applies a stimulus, and returns the outcome if the stimulus is an event. The end of a task that is not running is
     * ignored, and so is a stimulus for a child that does not exist.
     *
     * @throws BadValueException if a task's result does not fit its declaration; the task then keeps running
     */
    public Optional<Outcome<?, ?>> take(Stimulus stimulus) {
        return descendant(stimulus.child()).flatMap(addressee -> addressee.takeOwn(stimulus));
    }

    /** Returns the instance that the keys lead to, which is this one if there are none. */
    public Optional<SimulatedInstance<?, ?, ?>> descendant(List<String> keys) {
        return keys.isEmpty()
                ? Optional.of(this)
                : member.child(keys.get(0))
                        .flatMap(child ->
                                ((SimulatedInstance<?, ?, ?>) child.runner()).descendant(keys.subList(1, keys.size())));
    }

    /** Returns the names of the active leaves. */
    public List<String> leafNames() {
        return givenEnd != null ? List.of(givenEnd) : interpreter.leafNames();
    }

    /** Returns the active leaves of each child of the active states, by the child's key. */
    public Map<String, List<String>> childStates() {
        Map<String, List<String>> states = new LinkedHashMap<>();
        interpreter
                .children()
                .forEach((key, id) -> states.put(
                        key,
                        ((SimulatedInstance<?, ?, ?>)
                                        member.childWithId(id).orElseThrow().runner())
                                .leafNames()));
        return states;
    }

    /** Returns the names of the events that the active states take or defer. */
    public List<String> awaitedEvents() {
        List<E> allowed = interpreter.allowedEvents();
        return interpreter.isDone()
                ? List.of()
                : interpreter.table().events().stream()
                        .filter(name -> {
                            E event = simulator.linkedWorkflow.events.valueOf(name);
                            return allowed.contains(event) || interpreter.defers(event);
                        })
                        .toList();
    }

    /** Returns the time of the next step that is due in the instance's family. */
    public Optional<Instant> nextDeadlineInFamily() {
        long time = member.scheduler().nextWakeTime();
        return time == PendingWork.NEVER ? Optional.empty() : Optional.of(Instant.ofEpochMilli(time));
    }

    /** Returns the names of the tasks and the undos that are running. */
    public List<String> runningTasks() {
        return interpreter.pendingWork().runnable().stream()
                .filter(Invocation::isWaiting)
                .sorted(Comparator.comparingInt(Invocation::state))
                .map(invocation -> interpreter.planOf(invocation).name())
                .toList();
    }

    /** Returns the names of the tasks, the undos and the children whose failure is parked. */
    public List<String> parkedWork() {
        return interpreter.pendingWork().invocations().stream()
                .filter(Invocation::isParked)
                .map(invocation -> interpreter.planOf(invocation).name())
                .toList();
    }

    /** Returns whether a stimulus is for a child that does not exist, or that has ended by itself. */
    public boolean ignores(Stimulus stimulus) {
        return !stimulus.child().isEmpty()
                && descendant(stimulus.child())
                        .filter(child -> !child.interpreter.isDone())
                        .isEmpty();
    }

    private Optional<Outcome<?, ?>> takeOwn(Stimulus stimulus) {
        Map<String, Object> values = requireNonNullElse(stimulus.payload(), Map.of());
        switch (stimulus.kind()) {
            case EVENT -> {
                E event = simulator.linkedWorkflow.events.valueOf(stimulus.name());
                Outcome<S, E> outcome = drive(new Command.Send<>(event, stimulus.payload()));
                settle();
                return Optional.ofNullable(outcome);
            }
            case WAIT -> pass(stimulus.time().after(simulator.world.now));
            case OUTAGE -> advanceTo(stimulus.time().after(simulator.world.now));
            case DONE, FAILED ->
                running(stimulus.name())
                        .ifPresent(invocation -> end(invocation, stimulus.kind() == Stimulus.Kind.DONE, values));
            case GUARD_TRUE, GUARD_FALSE ->
                simulator.world.guardAnswers.put(stimulus.name(), stimulus.kind() == Stimulus.Kind.GUARD_TRUE);
            case END -> endIn(stimulus.name(), values);
            case CONTEXT -> simulator.world.contextValues.putAll(values);
            case COMPLETION -> throw new IllegalArgumentException("a completion is part of a step, and cannot be sent");
        }
        return Optional.empty();
    }

    /**
     * Returns the running invocation of the task with this name. If several states are running the task, returns the
     * invocation of the state that was written first.
     */
    public Optional<Invocation> running(String task) {
        return interpreter.pendingWork().runnable().stream()
                .filter(invocation -> invocation.isWaiting()
                        && interpreter.planOf(invocation).name().equals(task))
                .min(Comparator.comparingInt(Invocation::state));
    }

    /** Lets time pass as it does for a running service, which stops at each deadline, and so misses no round. */
    private void pass(Instant until) {
        FamilyScheduler scheduler = member.scheduler();
        for (long last = Long.MIN_VALUE;
                scheduler.nextWakeTime() <= until.toEpochMilli() && scheduler.nextWakeTime() > last; ) {
            last = Math.max(interpreter.now(), scheduler.nextWakeTime());
            simulator.world.now = Instant.ofEpochMilli(last);
            settle();
        }
        advanceTo(until);
    }

    private void advanceTo(Instant time) {
        simulator.world.now = time;
        settle();
        drive(new Command.Advance<>());
        settle();
    }

    /** Takes the steps that are due in the whole family. */
    private void settle() {
        member.scheduler().run(interpreter::now, failed -> true);
    }

    /** Tells the parent that this child has finished. An output that is not given has the child's present value. */
    private void endIn(String state, Map<String, Object> given) {
        ParentLink parent = interpreter.family().parent();
        if (parent == null || interpreter.isDone()) {
            return;
        }
        List<Field> fields = interpreter.table().fields().outputOf(state);
        Map<String, Object> output = new HashMap<>(interpreter.data());
        output.putAll(given);
        ChildEnd end = new ChildEnd(
                parent.group(),
                parent.position(),
                List.of(state),
                Slots.of(fields, output).toMap(fields),
                interpreter.now(),
                null);
        givenEnd = state;
        drive(new Command.Cancel<>());
        member.reportEnd(end);
        settle();
    }

    @Override
    public long wakeTime() {
        return interpreter.pendingWork().nextStepTime();
    }

    @Override
    public FamilyMember.Runner child(
            FamilyMember child, String workflow, Function<InstanceFactory<?>, RestingState> initial) {
        Simulator<String, String, Object> own = simulator.child(workflow);
        return new SimulatedInstance<>(own, this, initial.apply(own.instanceFactory()), step -> {}, child);
    }

    @Override
    public void drive(Command<Void> command, long until) {
        InstanceDriver<S, E, C> driver = driverFor(Command.eventless(command));
        driver.catchUpOnlyUntil(until);
        drive(driver);
    }

    /** Ends an invocation with a result or a failure. A failure is permanent, so the task is not tried again. */
    private void end(Invocation invocation, boolean succeeds, Map<String, Object> values) {
        TaskAttempt<C> attempt = new TaskAttempt<>(interpreter, invocation);
        RunningAttempt<C> running = new RunningAttempt<>(attempt);
        running.end(
                succeeds
                        ? attempt.succeeded(attempt.readResult(values))
                        : attempt.failed(new PermanentFailureException(
                                (String) TaskPlan.ERROR.accept(values.getOrDefault(TaskPlan.ERROR.name(), "failed")))),
                interpreter.now());
        attempts.add(running);
        drive(new Command.Wake<>());
        settle();
    }

    /** Carries out the command, and returns its own outcome. A simulated run is not logged or counted. */
    private @Nullable Outcome<S, E> drive(Command<E> command) {
        return drive(driverFor(command));
    }

    private InstanceDriver<S, E, C> driverFor(Command<E> command) {
        return new InstanceDriver<>(
                interpreter, simulator.reporter, attempts, LaunchPolicy.SCHEDULED, StepBudget.UNLIMITED, command);
    }

    private @Nullable Outcome<S, E> drive(InstanceDriver<S, E, C> driver) {

        while (true) {
            Progress<S, E, C> progress = driver.next();
            if (progress instanceof Progress.Finished<S, E, C> finished) {
                return finished.orThrow().outcome();
            } else if (progress instanceof Progress.Suspended<S, E, C> suspended) {
                suspended.action().whenEnded(null).join();
            } else {
                StepResult<S, E, C> result = (StepResult<S, E, C>) progress;
                if (simulator.world.stepsLeft-- <= 0) {
                    throw new Simulator.StepLimitException();
                }
                recordBegunTasks();
                member.changed(result.time());
                result.applied().ifPresent(applied);
            }
        }
    }

    private void recordBegunTasks() {
        for (Invocation task : interpreter.pendingWork().runnable()) {
            PendingWork work = interpreter.pendingWork();
            boolean isRecorded = work.undoLog()
                    .recordOf(task)
                    .flatMap(own -> own.openAttempt(task))
                    .isPresent();
            if (task.isWaiting() && interpreter.planOf(task).undo() != null && !isRecorded) {
                interpreter.commitPendingWork(Compensation.launched(work, task));
            }
        }
    }
}
