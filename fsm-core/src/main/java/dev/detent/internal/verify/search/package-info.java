/** The breadth-first search for real runs, and their replay on the interpreter. */
@NullMarked
package dev.detent.internal.verify.search;

import org.jspecify.annotations.NullMarked;
