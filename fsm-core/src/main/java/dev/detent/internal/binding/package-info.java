/** The Java that a user binds to the names of a workflow, and how it is called. */
@NullMarked
package dev.detent.internal.binding;

import org.jspecify.annotations.NullMarked;
