package dev.detent.internal.pending;

import dev.detent.EmittedMessage;
import dev.detent.internal.diagnostic.MessageText;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The one implementation of {@link EmittedMessage} in memory.
 *
 * @param masked the payload as it may be shown
 */
public record Emission(String name, Map<String, Object> payload, Map<String, Object> masked) implements EmittedMessage {
    public static Emission named(String name) {
        return new Emission(name, Map.of(), Map.of());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Emission message && name.equals(message.name) && payload.equals(message.payload);
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, payload);
    }

    @Override
    public String toString() {
        return masked.isEmpty() ? name : name + " " + MessageText.flowYaml(masked);
    }
}
