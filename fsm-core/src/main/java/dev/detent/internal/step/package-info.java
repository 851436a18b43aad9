/** The interpreter that every runtime drives, and a table linked to the Java behind its names. */
@NullMarked
package dev.detent.internal.step;

import org.jspecify.annotations.NullMarked;
