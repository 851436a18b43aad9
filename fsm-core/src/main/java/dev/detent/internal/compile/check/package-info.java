/** The checks of a chart and of its table. Each kind of mistake has a class of its own. */
@NullMarked
package dev.detent.internal.compile.check;

import org.jspecify.annotations.NullMarked;
