/** The planning of a few runs that together take every transition. */
@NullMarked
package dev.detent.internal.verify.coverage;

import org.jspecify.annotations.NullMarked;
