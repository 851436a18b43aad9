/** Over-approximations of all the runs of a table, and what follows from them. */
@NullMarked
package dev.detent.internal.verify.proof;

import org.jspecify.annotations.NullMarked;
