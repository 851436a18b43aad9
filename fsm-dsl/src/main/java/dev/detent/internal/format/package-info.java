/** Chooses the reader for a file. */
@NullMarked
package dev.detent.internal.format;

import org.jspecify.annotations.NullMarked;
