/** Compiled workflows, their instances, and what they report. */
@NullMarked
package dev.detent;

import org.jspecify.annotations.NullMarked;
