/** Wires workflows with Guice. Start at {@link dev.detent.guice.WorkflowModule}. */
@NullMarked
package dev.detent.guice;

import org.jspecify.annotations.NullMarked;
