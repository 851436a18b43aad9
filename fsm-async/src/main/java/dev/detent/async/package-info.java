/** Runs many instances of a workflow from many threads. Start at {@link dev.detent.async.AsyncRuntime}. */
@NullMarked
package dev.detent.async;

import org.jspecify.annotations.NullMarked;
