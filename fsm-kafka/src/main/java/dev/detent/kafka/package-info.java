/** Runs a workflow in a Kafka Streams topology. Start at {@link dev.detent.kafka.WorkflowStreams}. */
@NullMarked
package dev.detent.kafka;

import org.jspecify.annotations.NullMarked;
