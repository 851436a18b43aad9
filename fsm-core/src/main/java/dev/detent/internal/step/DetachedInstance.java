package dev.detent.internal.step;

import dev.detent.Option;
import dev.detent.Outcome;
import dev.detent.internal.table.Duties;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The interpreter for a runtime whose instances live elsewhere. A step changes only this copy; if the runtime cannot
 * make the step hold, it throws the copy away. Not thread-safe.
 */
public final class DetachedInstance<S, E, C> extends Interpreter<S, E, C> {
    public static final long UNKNOWN_TIME = Meters.UNKNOWN_TIME;

    private final String id;

    public DetachedInstance(Program<S, E, C> program, String id, @Nullable C context, Position position) {
        super(program, program.checkContext(context), position);
        this.id = id;
    }

    /** The instance as it is now, for a report that is made after further steps. */
    public DetachedInstance<S, E, C> copy() {
        var copy = new DetachedInstance<>(
                program, id, contextOrNull(), new Position(row(), revision(), stagedData(), agenda()));
        copy.enteredAt = enteredAt;
        return copy;
    }

    /** Tells the timer of states since when the instance has been where it is. */
    public void hasRestedSince(long time) {
        enteredAt = time;
    }

    /** What the timer of states needs back; {@link #UNKNOWN_TIME} if states are not timed. */
    public long restingSince() {
        return enteredAt;
    }

    /** The attempts that had succeeded, and whose state the step left before it had taken their result. */
    public List<Launch<C>> overtakenBy(Outcome.Applied<S, E> step) {
        List<Job> jobs = ((AppliedStep<S, E>) step).leavings.overtaken();
        return jobs.isEmpty()
                ? List.of()
                : jobs.stream().map(job -> new Launch<>(this, job)).toList();
    }

    public @Nullable Outcome<S, E> start() {
        return stepStart();
    }

    public @Nullable Outcome<S, E> send(E event, @Nullable Object eventPayload) {
        return stepEvent(event, eventPayload);
    }

    public @Nullable Outcome<S, E> advance() {
        return stepAlways();
    }

    public @Nullable Outcome<S, E> takeDue() {
        return stepDue();
    }

    /** The trigger that {@link #takeDue} would take. Call only if the agenda has a next step. */
    public String dueTrigger() {
        int trigger = due().trigger();
        if (trigger != Duties.NO_SIGNAL) {
            return program.table.triggerName(trigger);
        }
        Job job = agenda().endingAt(agenda().nextStep());
        Cue.Kind ending = job.status() == Job.Status.SUCCEEDED ? Cue.Kind.DONE : Cue.Kind.FAILED;
        return Cue.of(ending, program.table.schedule().taskOf(job.state()).name(), null)
                .head();
    }

    public Receipt<C> take(Launch.Result<C> result, long time) {
        return receive(result, time);
    }

    public @Nullable Outcome<S, E> resume() {
        return stepResume();
    }

    public @Nullable Suspension<S, E, C> awaited() {
        return suspension();
    }

    public List<Option<E>> options() {
        return probeOptions();
    }

    @Override
    protected String idOrNull() {
        return id;
    }
}
