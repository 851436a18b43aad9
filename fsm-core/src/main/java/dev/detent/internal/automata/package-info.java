/** Finite automata whose states and symbols are integers. This package does not depend on workflows. */
@NullMarked
package dev.detent.internal.automata;

import org.jspecify.annotations.NullMarked;
