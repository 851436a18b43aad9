/** Simulated instances, whose clock, tasks, Java guards and context are controlled by a trace. */
@NullMarked
package dev.detent.internal.simulate;

import org.jspecify.annotations.NullMarked;
