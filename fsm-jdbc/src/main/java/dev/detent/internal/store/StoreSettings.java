package dev.detent.internal.store;

import dev.detent.jdbc.Outbox;
import dev.detent.jdbc.WorkflowStore;
import java.time.Duration;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The settings that were given to {@link WorkflowStore.Builder}. */
record StoreSettings(
        @Nullable Outbox outbox,
        @Nullable Executor executor,
        @Nullable Duration actionTimeout,
        int conflictRetries,
        int mailboxCapacity,
        Duration closeTimeout,
        boolean hasWorkers,
        int concurrency,
        Duration pollInterval,
        Duration lease,
        int parkAfter) {}
