package dev.detent.kafka;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The settings that the builder gives to each partition's processor.
 *
 * @param name what the names of the stores begin with
 * @param fingerprint identifies the version and the definition of the workflow
 * @param keyRetention null if an idempotency key is kept until its instance is purged
 */
record ProcessorSettings(
        String name,
        String fingerprint,
        Duration pollInterval,
        Duration actionTimeout,
        Duration resendAfter,
        @Nullable Duration keyRetention,
        boolean allowsAtLeastOnce,
        StepDurations durations,
        DeadLetterReporter deadLetters,
        RuntimeAlarms alarms,
        UnusedStreams unusedStreams) {

    String instancesStore() {
        return name + "-instances";
    }

    String deadlinesStore() {
        return name + "-deadlines";
    }

    String pendingStore() {
        return name + "-pending";
    }

    String keysStore() {
        return name + "-keys";
    }

    String versionStore() {
        return name + "-version";
    }

    String commitsStore() {
        return name + "-commits";
    }
}
