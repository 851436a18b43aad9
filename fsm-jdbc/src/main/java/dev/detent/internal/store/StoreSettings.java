package dev.detent.internal.store;

import dev.detent.jdbc.Outbox;
import dev.detent.jdbc.WorkflowEngine;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The settings of one store: those of its engine, and those that {@link WorkflowEngine.WorkflowSettings} describes. */
record StoreSettings(
        EngineSettings engine,
        @Nullable Outbox outbox,
        @Nullable Duration actionTimeout,
        int conflictRetries,
        int mailboxCapacity,
        int parkAfter) {
    Duration pollInterval() {
        return engine.pollInterval();
    }

    Duration lease() {
        return engine.lease();
    }
}
