/** Finite automata over integers. Nothing here knows of workflows. */
@NullMarked
package dev.detent.internal.automata;

import org.jspecify.annotations.NullMarked;
