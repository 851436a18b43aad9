package dev.detent.internal.store;

import dev.detent.jdbc.Outbox;
import dev.detent.jdbc.WorkflowEngine;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The settings of one store: those of its engine, and those that {@link WorkflowEngine.WorkflowSettings} describes. */
record StoreSettings(
        EngineSettings engine,
        @Nullable Outbox outbox,
        Duration actionTimeout,
        Duration lockTimeout,
        int conflictRetries,
        int mailboxCapacity,
        int parkAfter,
        @Nullable Duration journalRetention,
        @Nullable Duration keyRetention) {
    Duration pollInterval() {
        return engine.pollInterval();
    }

    Duration lease() {
        return engine.lease();
    }
}
