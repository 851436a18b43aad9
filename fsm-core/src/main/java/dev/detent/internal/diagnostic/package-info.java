/** Findings about a definition: their codes, source locations and wording. */
@NullMarked
package dev.detent.internal.diagnostic;

import org.jspecify.annotations.NullMarked;
