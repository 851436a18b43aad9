package dev.detent;

import java.util.Optional;

/** An event that the current state takes: a button to show. */
public interface Option<E> {
    /** Whether the event would be applied. */
    enum Availability {
        /** A transition would take it, as the guards stand now. */
        YES,
        /** Its guards do not hold. */
        NO,
        /** The event has fields that must be given, or a guard reads the payload. */
        NEEDS_PAYLOAD
    }

    E event();

    Availability availability();

    /** Why the event would be refused; present only for {@link Availability#NO}. */
    Optional<String> reason();
}
