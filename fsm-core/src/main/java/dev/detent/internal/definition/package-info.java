/** The definition of a workflow as it was written, with the place of every name. Every front end builds this. */
@NullMarked
package dev.detent.internal.definition;

import org.jspecify.annotations.NullMarked;
