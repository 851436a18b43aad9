/** The timers, invocations and deferred events that an instance has pending, and the messages that a step emits. */
@NullMarked
package dev.detent.internal.pending;

import org.jspecify.annotations.NullMarked;
