package dev.detent.kafka;

import dev.detent.SendOptions;
import dev.detent.internal.json.JsonObject;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an input says about itself, which the outcome of its own step repeats for the journal.
 *
 * @param reason why an operator sent the input
 * @param payload the declared fields of an event's payload, with sensitive values masked
 */
record InputDetails(
        @Nullable String idempotencyKey,
        @Nullable String actor,
        @Nullable String reason,
        Map<String, Object> payload) {
    static final InputDetails NONE = new InputDetails(null, null, null, Map.of());

    static InputDetails of(SendOptions options, Map<String, Object> payload) {
        return new InputDetails(options.key().orElse(null), options.actor().orElse(null), null, payload);
    }

    JsonObject addTo(JsonObject outcome) {
        return outcome.withOptional("idempotencyKey", idempotencyKey)
                .withOptional("actor", actor)
                .withOptional("reason", reason);
    }
}
