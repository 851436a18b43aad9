/** The threads of an engine, the signal that wakes them, and the executor of a blocking call. */
@NullMarked
package dev.detent.internal.threads;

import org.jspecify.annotations.NullMarked;
