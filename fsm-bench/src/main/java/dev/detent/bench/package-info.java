/** The command that runs the benchmarks. Each group has a package of its own below this one. */
@NullMarked
package dev.detent.bench;

import org.jspecify.annotations.NullMarked;
