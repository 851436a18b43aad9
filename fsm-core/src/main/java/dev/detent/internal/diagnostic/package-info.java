/** Findings about a definition, with their codes, source locations and wording, and the context of log lines. */
@NullMarked
package dev.detent.internal.diagnostic;

import org.jspecify.annotations.NullMarked;
