/** Determinization and minimization, beside other automata libraries. */
@NullMarked
package dev.detent.bench.engine;

import org.jspecify.annotations.NullMarked;
