/**
 * The definition of a workflow as it was written, with the source location of every name. Every front end builds a
 * definition.
 */
@NullMarked
package dev.detent.internal.definition;

import org.jspecify.annotations.NullMarked;
