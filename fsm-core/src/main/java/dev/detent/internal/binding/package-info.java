/** The Java that a user binds to the names of a workflow. */
@NullMarked
package dev.detent.internal.binding;

import org.jspecify.annotations.NullMarked;
