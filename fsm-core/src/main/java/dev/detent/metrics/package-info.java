/** What a workflow reports to Micrometer. */
@NullMarked
package dev.detent.metrics;

import org.jspecify.annotations.NullMarked;
