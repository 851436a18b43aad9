/**
 * Drives the interpreter over stored instances. A call takes its turn among this node's calls for the id, loads the
 * instance, and then for each step: takes it on a copy, commits it if nobody else has written meanwhile, and reports
 * it. No connection is held while a guard, an action or a task runs, except for one that the caller brought.
 */
@NullMarked
package dev.detent.internal.store;

import org.jspecify.annotations.NullMarked;
