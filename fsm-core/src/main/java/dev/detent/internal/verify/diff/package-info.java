/** The comparison of two workflows, and of what becomes of their stored instances. */
@NullMarked
package dev.detent.internal.verify.diff;

import org.jspecify.annotations.NullMarked;
