/** Puts a definition and the Java behind its names together as a workflow, with its sync runtime. */
@NullMarked
package dev.detent.internal.assembly;

import org.jspecify.annotations.NullMarked;
