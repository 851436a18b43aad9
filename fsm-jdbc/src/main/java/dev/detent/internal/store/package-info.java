/**
 * Runs the interpreter on stored instances. A call waits for this node's earlier calls for the id, and loads the
 * instance. The call then takes each step on a copy, commits the step if nobody else has written meanwhile, and reports
 * it. No connection is borrowed while a guard, an action or a task runs; only a connection that the caller brought
 * stays open.
 */
@NullMarked
package dev.detent.internal.store;

import org.jspecify.annotations.NullMarked;
