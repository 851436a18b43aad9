/** Findings about a definition: their codes, places and wording. */
@NullMarked
package dev.detent.internal.diagnostic;

import org.jspecify.annotations.NullMarked;
