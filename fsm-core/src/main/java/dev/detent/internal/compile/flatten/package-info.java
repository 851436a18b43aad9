/** The passes that find the configurations of a chart and the microsteps between them, which gives a table. */
@NullMarked
package dev.detent.internal.compile.flatten;

import org.jspecify.annotations.NullMarked;
