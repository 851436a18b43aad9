package dev.detent;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of a workflow, stepped in the caller's thread. It holds no lock: use it from one thread at a time.
 *
 * <pre>{@code
 * if (instance.fire(PAY) instanceof Outcome.Refused<State, Event> refused) {
 *     return conflict(refused.reason());
 * }
 * }</pre>
 */
public interface Instance<S, E, C> extends InstanceView<S, C> {
    /**
     * Takes the steps that are due, then one event and all that follows from it, and then runs the tasks that this
     * starts. The outcome is that of the event's step.
     *
     * @throws StepFailedException if a guard or an action throws, in the event's step or one that was due before it;
     *     the instance is then as it was before that step
     */
    Outcome<S, E> fire(E event);

    /**
     * Takes an event with a payload. If the event declares fields, that is a map or a record with those; Java guards
     * and actions get it whole from their {@link Call}.
     */
    Outcome<S, E> fire(E event, @Nullable Object payload);

    /**
     * Fires the timers and runs the attempts that are due. Then tries the {@code always} transitions and the held
     * events again, for when the context has changed.
     *
     * @return the steps taken, in order
     * @throws StepFailedException if a guard or an action throws; the instance is then as it was before that step
     */
    List<Outcome.Applied<S, E>> advance();

    /**
     * Tells, for each event that the state takes, whether it would be applied now. Guards run; actions do not.
     *
     * @throws StepFailedException if a guard throws
     */
    List<Option<E>> options();
}
