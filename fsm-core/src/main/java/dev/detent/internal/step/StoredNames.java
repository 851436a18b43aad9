package dev.detent.internal.step;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.binding.NameMapping;
import dev.detent.internal.binding.ValueNumbering;
import java.util.Locale;
import java.util.Optional;

/**
 * Converts between a user's states and events and the names under which they are stored, perhaps by an earlier version
 * of the workflow.
 */
public final class StoredNames<S, E> {
    private final LinkedWorkflow<S, E, ?> linked;

    public StoredNames(LinkedWorkflow<S, E, ?> linked) {
        this.linked = linked;
    }

    /** Returns the current state that a stored name stands for, or empty if there is none. */
    public Optional<S> state(String name) {
        int number = linked.table.stateNumbers().getOrDefault(name, linked.states.numberOfName(name));
        return number == ValueNumbering.UNKNOWN
                ? Optional.empty()
                : Optional.of(linked.states.value(linked.table.representativeOf(number)));
    }

    /** Returns the table's name for a state, or for its representative if the state was merged. */
    public String nameOfState(S state) {
        int number = linked.states.numberOf(state);
        if (number == ValueNumbering.UNKNOWN) {
            throw new IllegalArgumentException(
                    quote(linked.table.name()) + " has no state " + quote(linked.states.nameOf(state)));
        }
        return linked.table.states().get(linked.table.representativeOf(number));
    }

    public Optional<E> event(String name) {
        int number = linked.events.numberOfName(name);
        return number == ValueNumbering.UNKNOWN ? Optional.empty() : Optional.of(linked.events.value(number));
    }

    /**
     * Returns the event that a sender outside Java means by a name. If the events are an enum, the name must be the
     * constant's name or the workflow's name for the event. Where those two are equal, the name may also be written in
     * lower case.
     */
    public Optional<E> sentEvent(NameMapping<E> naming, String name) {
        return naming.valueOf(name).filter(event -> {
            String constant = linked.events.nameOf(event);
            String declared = nameOfEvent(event);
            return name.equals(constant)
                    || name.equals(declared)
                    || (declared.equals(constant) && name.equals(constant.toLowerCase(Locale.ROOT)));
        });
    }

    /** Returns the table's name for an event, or the event's own name if the table has no such event. */
    public String nameOfEvent(E event) {
        int number = linked.events.numberOf(event);
        return number == ValueNumbering.UNKNOWN
                ? linked.events.nameOf(event)
                : linked.table.events().get(number);
    }
}
