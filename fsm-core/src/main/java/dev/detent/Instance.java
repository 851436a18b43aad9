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
     * Takes one event, and all the transitions that follow from it.
     *
     * @throws StepFailedException if a guard or an action throws; the instance is then as it was
     */
    Outcome<S, E> fire(E event);

    /**
     * Takes an event with a payload. If the event declares fields, that is a map or a record with those; Java guards
     * and actions get it whole from their {@link Call}.
     */
    Outcome<S, E> fire(E event, @Nullable Object payload);

    /**
     * Tries the {@code always} transitions again, for when the context has changed.
     *
     * @return the steps taken; empty if no guard held
     * @throws StepFailedException if a guard or an action throws; the instance is then as it was
     */
    List<Outcome.Applied<S, E>> advance();

    /**
     * Tells, for each event that the state takes, whether it would be applied now. Guards run; actions do not.
     *
     * @throws StepFailedException if a guard throws
     */
    List<Option<E>> options();
}
