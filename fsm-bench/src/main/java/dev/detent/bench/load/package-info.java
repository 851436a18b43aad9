/** Loading and compiling YAML, at two sizes. */
@NullMarked
package dev.detent.bench.load;

import org.jspecify.annotations.NullMarked;
