/**
 * A definition becomes a {@code Picture}, which settles what is shown and in which words. Each format then only spells
 * it out. {@code ElkLayout} alone knows ELK, so nothing but SVG loads it.
 */
@NullMarked
package dev.detent.internal.draw;

import org.jspecify.annotations.NullMarked;
