/** The {@code fsm} command. */
@NullMarked
package dev.detent.internal.cli;

import org.jspecify.annotations.NullMarked;
