/** The comparison of guards by their meaning, on interval decision diagrams. */
@NullMarked
package dev.detent.internal.expr.logic;

import org.jspecify.annotations.NullMarked;
