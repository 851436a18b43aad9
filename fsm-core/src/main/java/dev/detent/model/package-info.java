/**
 * A read-only description of a workflow, for programs that draw it, list it or generate code from it. The description
 * starts at {@link dev.detent.model.WorkflowModel}.
 *
 * <p>Only Detent implements these interfaces. A later release may add accessors to them, and constants to their enums.
 */
@NullMarked
package dev.detent.model;

import org.jspecify.annotations.NullMarked;
