/** The ways to write a workflow: in YAML, or with the fluent builder. Start at {@link dev.detent.dsl.Workflows}. */
@NullMarked
package dev.detent.dsl;

import org.jspecify.annotations.NullMarked;
