/** The pass that resolves the names of a definition to numbers and checks its expressions, which gives a chart. */
@NullMarked
package dev.detent.internal.compile.resolve;

import org.jspecify.annotations.NullMarked;
