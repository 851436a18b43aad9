package dev.detent.internal.driver;

import static java.util.Objects.requireNonNull;

import dev.detent.Outcome;
import dev.detent.StepFailedException;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.MissedRounds;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.step.ActionForecast;
import dev.detent.internal.step.AsyncActionCall;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.Reporter;
import dev.detent.internal.step.RestingState;
import dev.detent.internal.step.TaskAttempt;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Carries out one {@link Command} on one instance, and decides the order of everything that the command involves. Every
 * runtime calls {@link #next} until the command has finished, and in between stores results and makes attempts. The
 * driver does no I/O and has no thread. It is not thread-safe.
 *
 * <p>An instance first catches up. Its due steps, and the time-outs and the results of its attempts, are taken in order
 * of time. The command's own step follows, so an event never overtakes a deadline. A step that fails ends the command,
 * and stays due if it was due. The results that were waiting behind that step are still recorded, because their tasks
 * have done the work.
 *
 * <p>Catching up always ends. The clock is read once, and the result of an attempt that this command launches in the
 * background is left to a later command. Inline attempts do move the time on, but their number is limited.
 */
public final class InstanceDriver<S, E, C> {
    /** Without this limit, a task whose end enters its state again would block a sync caller for ever. */
    private static final int MAX_INLINE_ATTEMPTS = 1_000;

    private enum Phase {
        /** A cancellation and the ends of children come first, because they have happened already. */
        TAKING_NEWS,
        CATCHING_UP,
        TAKING_INPUT,
        RECORDING_REMAINING_RESULTS,
        FINISHED
    }

    /** A step that has begun. The values are those of {@link StepResult.Stepped}. */
    private record BegunStep(
            StepResult.Origin origin,
            @Nullable String dueTrigger,
            @Nullable Invocation ending,
            long deadline,
            long began) {}

    private final Interpreter<S, E, C> instance;
    private final Reporter<S, E, C> reporter;
    private final AttemptTracker<C> attempts;
    private final LaunchPolicy policy;
    private final StepBudget budget;
    private final Command<E> command;

    private Phase phase;

    /** The time up to which the instance catches up. */
    private long now;

    private long earliestNewsTime = Long.MIN_VALUE;

    /** The attempts whose time-outs and results this command records. */
    private List<RunningAttempt<C>> observed = List.of();

    private @Nullable MissedRounds missedRounds;
    private boolean pausesBeforeActions;
    private boolean pausesBeforeAnyStep;
    private boolean isInstancePaused;

    /** The time of the step that an operator's change has left to be taken, until that step has ended. */
    private long owedAdvance = PendingWork.NEVER;

    /** Begins the step before which the driver has paused. */
    private @Nullable Supplier<Progress<S, E, C>> pausedStep;

    private int launches;
    private @Nullable BegunStep latestStep;
    private @Nullable RestingState beforeLatestResult;
    private @Nullable Outcome<S, E> outcome;
    private @Nullable Throwable failure;
    private boolean overBudget;

    public InstanceDriver(
            Interpreter<S, E, C> instance,
            Reporter<S, E, C> reporter,
            AttemptTracker<C> attempts,
            LaunchPolicy policy,
            StepBudget budget,
            Command<E> command) {
        this.instance = instance;
        this.reporter = reporter;
        this.attempts = attempts;
        this.policy = policy;
        this.budget = budget;
        this.command = command;
        boolean isFirstAttempt = command instanceof Command.LaunchScheduled<E> launch
                && launch.invocation().attempt() == 1;
        boolean isNews = command instanceof Command.Cancel || command instanceof Command.RecordEnds;
        if (isFirstAttempt
                || command instanceof Command.Intervene
                || (!isNews
                        && !instance.hasPendingWork()
                        && attempts.unsettled().isEmpty())) {
            phase = Phase.TAKING_INPUT;
        } else {
            phase = isNews ? Phase.TAKING_NEWS : Phase.CATCHING_UP;
            now = command instanceof Command.CatchUp<E> catchUp ? catchUp.until() : instance.now();
            missedRounds = new MissedRounds(now);
            observeAttempts();
        }
    }

    /** Continues the command until there is something for the runtime to do. */
    public Progress<S, E, C> next() {
        Supplier<Progress<S, E, C>> paused = pausedStep;
        if (paused != null) {
            pausedStep = null;
            return paused.get();
        }
        Progress<S, E, C> progress = instance.suspension() == null ? null : continueStep(instance::resume);
        while (progress == null) {
            progress = switch (phase) {
                case TAKING_NEWS -> takeNews();
                case CATCHING_UP -> owesAdvance() ? takeOwedAdvance() : catchUp();
                case TAKING_INPUT -> owesAdvance() ? takeOwedAdvance() : takeInput();
                case RECORDING_REMAINING_RESULTS -> recordRemainingResult();
                case FINISHED -> new Progress.Finished<>(outcome, failure, overBudget);
            };
        }
        return progress;
    }

    /**
     * Catches up only to the given time, which may be earlier than the clock's. The command's own step then comes
     * before any later deadline. This method must be called before {@link #next}.
     */
    public void catchUpOnlyUntil(long time) {
        now = time;
        missedRounds = new MissedRounds(time);
        observeAttempts();
    }

    /** Acts as {@link #catchUpOnlyUntil}, but a cancellation and the ends of children are still timed by the clock. */
    public void leaveStepsAfter(long time) {
        earliestNewsTime = now;
        catchUpOnlyUntil(time);
    }

    /**
     * Treats the instance as one that an operator has paused. Events are refused, no step is taken and no attempt is
     * launched. The results of attempts are still recorded. This method must be called before {@link #next}.
     */
    public void treatAsPaused() {
        isInstancePaused = true;
        boolean hasInput = command instanceof Command.Send || command instanceof Command.RetryParked;
        phase = hasInput ? Phase.TAKING_INPUT : Phase.RECORDING_REMAINING_RESULTS;
    }

    /**
     * Has the transitions that an operator's change has enabled taken before any other step, as of the time of that
     * change. This method must be called before {@link #next}, and not for an instance that is paused.
     */
    public void advanceFirst(long time) {
        owedAdvance = Math.min(time, instance.now());
    }

    /**
     * Makes the driver return {@link Progress.ActionsAhead} before each step that may run a Java action.
     *
     * @param orAnyStep whether to do so before the other steps too
     */
    public void pauseBeforeActions(boolean orAnyStep) {
        pausesBeforeAnyStep = orAnyStep;
        pausesBeforeActions = true;
    }

    /** Undoes the step that {@link #next} has just returned, because the runtime cannot store it, and fails it. */
    public StepResult.Failed<S, E, C> reject(StepFailedException cause) {
        instance.resetTo(requireNonNull(beforeLatestResult));
        outcome = null;
        return fail(cause);
    }

    /** Undoes the result that {@link #next} has just returned, and records one that the runtime can store. */
    public StepResult.AttemptEnded<S, E, C> replace(
            StepResult.AttemptEnded<S, E, C> ended, TaskAttempt.Result<C> replacement) {
        instance.resetTo(requireNonNull(beforeLatestResult));
        return new AttemptRecorder<>(instance, attempts).record(replacement, ended.time());
    }

    private @Nullable Progress<S, E, C> takeNews() {
        phase = Phase.CATCHING_UP;
        FamilyNews<S, E, C> news = new FamilyNews<>(instance, Math.max(now, earliestNewsTime));
        return command instanceof Command.RecordEnds<E> ended ? news.recordEnds(ended.ends()) : news.cancel();
    }

    private boolean owesAdvance() {
        return owedAdvance != PendingWork.NEVER && !instance.isCanceled();
    }

    private @Nullable Progress<S, E, C> takeOwedAdvance() {
        return beginStep(StepResult.Origin.ADVANCE, ActionForecast::ofAdvance, () -> instance.advanceAt(owedAdvance));
    }

    private @Nullable Progress<S, E, C> catchUp() {
        if (instance.family().awaitsStart()) {
            return beginStep(StepResult.Origin.START, ActionForecast::ofStart, instance::start);
        }
        if (policy == LaunchPolicy.INLINE) {
            observeAttempts();
        }
        long stepTime = instance.pendingWork().nextStepTime();
        RunningAttempt<C> ended = earliestEnded();
        if (ended != null && ended.precedesStepAt(stepTime)) {
            return record(ended);
        }
        RunningAttempt<C> firstAttempt = mayLaunch() ? attempts.launchNextFirstAttempt(instance, now) : null;
        if (firstAttempt != null) {
            return launch(firstAttempt);
        }
        if (ended != null || stepTime <= now) {
            return beginStep(
                    StepResult.Origin.DEADLINE,
                    ActionForecast::ofDueStep,
                    () -> instance.takeDue(requireNonNull(missedRounds)));
        }
        boolean mayRetry = mayLaunch() && (policy == LaunchPolicy.INLINE || command instanceof Command.Wake);
        RunningAttempt<C> retry = mayRetry ? attempts.launchNext(instance, now) : null;
        if (retry != null) {
            return launch(retry);
        }
        phase = Phase.TAKING_INPUT;
        return null;
    }

    private @Nullable Progress<S, E, C> takeInput() {
        phase = Phase.FINISHED;
        if (command instanceof Command.Intervene<E> operator) {
            return new Interventions<>(instance).apply(operator.intervention());
        } else if (command instanceof Command.Send<E> send && isInstancePaused) {
            return beginStep(StepResult.Origin.EVENT, forecast -> false, () -> instance.refusePaused(send.event()));
        } else if (command instanceof Command.Send<E> send && instance.isCanceled()) {
            return beginStep(StepResult.Origin.EVENT, forecast -> false, () -> instance.refuseCanceled(send.event()));
        } else if (command instanceof Command.Send<E> send) {
            long expected = send.options().expectedRevision().orElse(instance.revision());
            return expected == instance.revision()
                    ? beginStep(
                            StepResult.Origin.EVENT,
                            forecast -> forecast.ofEvent(send.event()),
                            () -> instance.send(send.event(), send.payload()))
                    : beginStep(
                            StepResult.Origin.EVENT,
                            forecast -> false,
                            () -> instance.refuseStale(send.event(), expected));
        } else if (command instanceof Command.Start) {
            return beginStep(StepResult.Origin.START, ActionForecast::ofStart, instance::start);
        } else if (command instanceof Command.Advance && !instance.isCanceled()) {
            return beginStep(StepResult.Origin.ADVANCE, ActionForecast::ofAdvance, instance::advance);
        } else if (command instanceof Command.RetryParked) {
            beforeLatestResult = instance.committedState();
            int tasks = instance.retryParked();
            return tasks == 0 ? null : new StepResult.Retried<>(tasks, instance.now());
        } else if (command instanceof Command.LaunchScheduled<E> scheduled
                && instance.pendingWork().runnable().contains(scheduled.invocation())) {
            return launch(attempts.launch(instance, scheduled.invocation()));
        }
        return null;
    }

    private @Nullable Progress<S, E, C> recordRemainingResult() {
        if (overBudget) {
            // A time-out can wait for the next command, which first takes the steps that were due before it.
            observed = observed.stream()
                    .filter(attempt -> attempt.endTime() != PendingWork.NEVER)
                    .toList();
        }
        RunningAttempt<C> ended = earliestEnded();
        if (ended == null) {
            phase = Phase.FINISHED;
            return null;
        }
        return record(ended);
    }

    private @Nullable Progress<S, E, C> beginStep(
            StepResult.Origin origin,
            Predicate<ActionForecast<E>> mayRunAction,
            Supplier<@Nullable Outcome<S, E>> step) {
        boolean isDue = origin == StepResult.Origin.DEADLINE;
        if (!budget.allowsStep(isDue)) {
            overBudget = true;
            phase = Phase.RECORDING_REMAINING_RESULTS;
            return null;
        }
        if (pausesBeforeAnyStep || (pausesBeforeActions && mayRunAction.test(instance.forecast()))) {
            pausedStep = () -> runStep(origin, step);
            return new Progress.ActionsAhead<>();
        }
        return runStep(origin, step);
    }

    private Progress<S, E, C> runStep(StepResult.Origin origin, Supplier<@Nullable Outcome<S, E>> step) {
        boolean isDue = origin == StepResult.Origin.DEADLINE;
        beforeLatestResult = instance.committedState();
        latestStep = new BegunStep(
                origin,
                isDue ? instance.dueTrigger() : null,
                isDue ? instance.dueEnding().orElse(null) : null,
                instance.pendingWork().nextStepTime(),
                reporter.begin());
        return continueStep(step);
    }

    /** Runs the step until it ends or is suspended. */
    private Progress<S, E, C> continueStep(Supplier<@Nullable Outcome<S, E>> part) {
        Outcome<S, E> ended;
        try {
            ended = part.get();
        } catch (RuntimeException | Error thrown) {
            return fail(thrown);
        }
        AsyncActionCall<S, E, C> awaited = instance.suspension();
        if (awaited != null) {
            return new Progress.Suspended<>(awaited);
        }
        if (ended != null) {
            attempts.stepped();
        }
        if (requireNonNull(latestStep).origin() == StepResult.Origin.START && phase == Phase.CATCHING_UP) {
            // A child's start is timed by the clock, and so is the work that it has queued.
            now = Math.max(now, instance.now());
        }
        BegunStep step = requireNonNull(latestStep);
        boolean wasDue = step.origin() == StepResult.Origin.DEADLINE;
        long time = wasDue ? step.deadline() : Math.min(owedAdvance, instance.now());
        owedAdvance = PendingWork.NEVER;
        outcome = phase == Phase.CATCHING_UP ? null : ended;
        return new StepResult.Stepped<>(
                step.origin(),
                ended,
                step.dueTrigger(),
                step.ending(),
                requireNonNull(beforeLatestResult).data(),
                time,
                step.began());
    }

    private StepResult.Failed<S, E, C> fail(Throwable cause) {
        failure = cause;
        phase = Phase.RECORDING_REMAINING_RESULTS;
        StepResult.Origin origin = requireNonNull(latestStep).origin();
        E event = origin == StepResult.Origin.EVENT && command instanceof Command.Send<E> send ? send.event() : null;
        return new StepResult.Failed<>(origin, event, cause);
    }

    private boolean mayLaunch() {
        return policy == LaunchPolicy.BACKGROUND || (policy == LaunchPolicy.INLINE && launches < MAX_INLINE_ATTEMPTS);
    }

    private Progress<S, E, C> launch(RunningAttempt<C> attempt) {
        launches++;
        return new Progress.Launch<>(attempt);
    }

    private @Nullable Progress<S, E, C> record(RunningAttempt<C> ended) {
        beforeLatestResult = instance.committedState();
        Optional.ofNullable(missedRounds).ifPresent(MissedRounds::noteResult);
        return new AttemptRecorder<>(instance, attempts).recordNext(ended);
    }

    /** Takes in the tracker's attempts, and moves the time on to the latest of their results. */
    private void observeAttempts() {
        observed = attempts.unsettled();
        for (RunningAttempt<C> attempt : observed) {
            long ended = attempt.endTime();
            now = ended == PendingWork.NEVER ? now : Math.max(now, ended);
        }
    }

    /** Returns the attempt with the earliest time-out or result that is due to be recorded, or null. */
    private @Nullable RunningAttempt<C> earliestEnded() {
        RunningAttempt<C> earliest = null;
        for (RunningAttempt<C> attempt : observed) {
            if (attempt.nextTime() <= now && (earliest == null || attempt.nextTime() < earliest.nextTime())) {
                earliest = attempt;
            }
        }
        return earliest;
    }
}
