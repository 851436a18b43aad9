/** Simulated runs whose steps are texts, for {@code fsm run} and the public {@code Simulation}. */
@NullMarked
package dev.detent.internal.run;

import org.jspecify.annotations.NullMarked;
