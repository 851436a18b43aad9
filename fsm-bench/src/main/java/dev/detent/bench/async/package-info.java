/** Events for many ids, kept in order for each, with a future for every event. */
@NullMarked
package dev.detent.bench.async;

import org.jspecify.annotations.NullMarked;
