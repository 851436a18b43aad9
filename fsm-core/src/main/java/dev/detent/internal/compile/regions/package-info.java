/** Takes a chart apart whose regions have too many combinations to be listed. */
@NullMarked
package dev.detent.internal.compile.regions;

import org.jspecify.annotations.NullMarked;
