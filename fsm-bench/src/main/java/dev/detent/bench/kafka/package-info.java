/** A workflow on Kafka Streams beside a processor written by hand. */
@NullMarked
package dev.detent.bench.kafka;

import org.jspecify.annotations.NullMarked;
