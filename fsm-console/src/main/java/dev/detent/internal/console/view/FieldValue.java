package dev.detent.internal.console.view;

import java.time.Instant;
import java.util.Optional;

/** A field's value as a page shows it. A time is put in the reader's zone. */
public record FieldValue(String text, Optional<Instant> time) {
    public static FieldValue of(Object value) {
        return new FieldValue(Words.value(value), value instanceof Instant time ? Optional.of(time) : Optional.empty());
    }
}
