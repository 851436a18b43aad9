/** The console's routes and its error pages. */
@NullMarked
package dev.detent.internal.console;

import org.jspecify.annotations.NullMarked;
