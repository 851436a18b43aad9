package dev.detent.kafka;

import java.time.Duration;

/**
 * The settings that the builder gives to each partition's processor.
 *
 * @param name what the names of the stores begin with
 */
record ProcessorSettings(
        String name,
        Duration pollInterval,
        Duration actionTimeout,
        boolean allowsAtLeastOnce,
        StepDurations durations,
        DeadLetterReporter deadLetters,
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

    String commitsStore() {
        return name + "-commits";
    }
}
