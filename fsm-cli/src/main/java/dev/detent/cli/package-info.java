/** The {@code fsm} command, for builds and tests that run it within their own JVM. */
@NullMarked
package dev.detent.cli;

import org.jspecify.annotations.NullMarked;
