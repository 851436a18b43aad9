/** Draws workflows. Start at {@link dev.detent.draw.Diagram}. */
@NullMarked
package dev.detent.draw;

import org.jspecify.annotations.NullMarked;
