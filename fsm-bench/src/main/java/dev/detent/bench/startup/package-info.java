/** A whole call of the {@code fsm} command, beside a JVM that does nothing. */
@NullMarked
package dev.detent.bench.startup;

import org.jspecify.annotations.NullMarked;
