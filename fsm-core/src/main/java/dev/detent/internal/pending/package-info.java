/** The timers, invocations and deferred events that an instance has pending between steps. */
@NullMarked
package dev.detent.internal.pending;

import org.jspecify.annotations.NullMarked;
