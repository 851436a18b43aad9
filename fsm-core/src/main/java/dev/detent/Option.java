package dev.detent;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An event that the current state takes, and whether it is available now. A user interface can show it as a button. */
public interface Option<E> {
    /** Whether the event would be applied. */
    enum Availability {
        /** A transition would take the event, given the guards' current answers. */
        YES,
        /** The guards of all the event's transitions are false. */
        NO,
        /** The event has fields that must be given, or a guard reads the payload. */
        NEEDS_PAYLOAD
    }

    E event();

    Availability availability();

    /** Returns why the event would be refused. The reason is present only for {@link Availability#NO}. */
    Optional<String> reason();

    /** Returns the values of the accessors by name, with null for an absent one. Jackson writes this map. */
    @JsonValue
    default Map<String, @Nullable Object> toMap() {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        values.put("event", event());
        values.put(
                "availability", availability().name().toLowerCase(Locale.ROOT).replace('_', '-'));
        values.put("reason", reason().orElse(null));
        return values;
    }
}
