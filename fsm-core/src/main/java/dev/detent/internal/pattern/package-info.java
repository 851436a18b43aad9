/** Regular expressions whose symbols are events. */
@NullMarked
package dev.detent.internal.pattern;

import org.jspecify.annotations.NullMarked;
