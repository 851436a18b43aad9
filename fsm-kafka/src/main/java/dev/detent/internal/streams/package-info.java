/** The Kafka runtime's indexes and its view of the broker. Nothing here knows a workflow or a kind of record. */
@NullMarked
package dev.detent.internal.streams;

import org.jspecify.annotations.NullMarked;
