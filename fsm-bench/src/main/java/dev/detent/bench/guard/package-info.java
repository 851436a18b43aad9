/** The cost of deciding one condition on an object's fields. */
@NullMarked
package dev.detent.bench.guard;

import org.jspecify.annotations.NullMarked;
