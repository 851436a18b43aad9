/** The pass that finds the states which no inputs tell apart, and merges them. */
@NullMarked
package dev.detent.internal.compile.minimize;

import org.jspecify.annotations.NullMarked;
