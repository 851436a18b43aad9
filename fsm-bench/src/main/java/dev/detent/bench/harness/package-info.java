/** Runs a group's trials under JMH and prints the rows. It knows no particular group. */
@NullMarked
package dev.detent.bench.harness;

import org.jspecify.annotations.NullMarked;
