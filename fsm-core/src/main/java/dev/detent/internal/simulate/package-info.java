/** Instances whose clock, tasks, Java guards and context do as a trace says. */
@NullMarked
package dev.detent.internal.simulate;

import org.jspecify.annotations.NullMarked;
