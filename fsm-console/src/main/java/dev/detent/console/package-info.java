/** A web console for the operators and the authors of workflows. */
@NullMarked
package dev.detent.console;

import org.jspecify.annotations.NullMarked;
