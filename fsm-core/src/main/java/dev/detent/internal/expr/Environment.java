package dev.detent.internal.expr;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The values that an expression reads while it is evaluated. This type is a class and not an interface, so that the
 * reads are plain field loads.
 */
public class Environment {
    /** The instance's data. Each {@code set} replaces these slots as a whole, and never changes them in place. */
    protected Slots dataSlots = Slots.NONE;

    /** The event's payload. These slots are filled again for each event that has payload fields. */
    protected Slots eventSlots = Slots.NONE;

    protected @Nullable Object contextObject;

    private @Nullable TemporaryValues temporary;

    /** Returns an environment that has only data and a time, in epoch milliseconds. */
    public static Environment of(Slots data, long time) {
        Environment environment = new Copy(() -> time);
        environment.dataSlots = data;
        return environment;
    }

    /** An environment that belongs to no instance. */
    public static final class Copy extends Environment {
        private final LongSupplier time;
        private @Nullable IntPredicate activeStates;

        private Copy(LongSupplier time) {
            this.time = time;
        }

        public void setActiveStates(IntPredicate active) {
            activeStates = active;
        }

        @Override
        protected long stepTime() {
            return time.getAsLong();
        }

        @Override
        protected boolean isActive(int state) {
            return requireNonNull(activeStates).test(state);
        }
    }

    /** Returns the value of {@code now}, in epoch milliseconds. */
    protected long stepTime() {
        throw new IllegalStateException("there is no step here whose time could be read");
    }

    /**
     * Discards the cached answers of Java guards and context fields. A selection or a {@code set} that repeats a query
     * begins with this call, so that Java is asked again.
     */
    public final void forgetAnswers() {
        if (temporary != null) {
            temporary.forgetAnswers();
        }
    }

    final TemporaryValues temporary() {
        if (temporary == null) {
            temporary = new TemporaryValues();
        }
        return temporary;
    }

    /** Returns an environment with the same values, whose data can be replaced without touching this one. */
    public final Copy copyOfValues() {
        Copy copy = new Copy(this::stepTime);
        copy.dataSlots = dataSlots;
        copy.eventSlots = eventSlots;
        copy.contextObject = contextObject;
        return copy;
    }

    /**
     * Returns the values of the payload that was read last, given that payload's fields. Returns no values if no
     * payload with so many fields has been read.
     */
    public final Map<String, Object> payloadValues(List<Field> fields) {
        return eventSlots.size() < fields.size() ? Map.of() : eventSlots.toMap(fields);
    }

    /** Returns a copy of the data for a {@code set} to write into. */
    public final Slots copyOfData() {
        return dataSlots.copy(true, true);
    }

    public final void replaceData(Slots next) {
        dataSlots = next;
    }

    /** Returns the slots of the payload, of which the expression is about to read the one at this position. */
    protected Slots readEvent(int index) {
        return eventSlots;
    }

    /** Returns whether a state is active. Only a guard of a chart that runs on bit sets asks. */
    protected boolean isActive(int state) {
        throw new IllegalStateException("active() is replaced by its value everywhere else");
    }
}
