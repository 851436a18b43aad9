/**
 * Compiled workflows, their instances, and what they report. Start at {@link dev.detent.Workflow}.
 *
 * <p>Implement only guards, actions, tasks and listeners. The other interfaces may gain methods in any release.
 */
@NullMarked
package dev.detent;

import org.jspecify.annotations.NullMarked;
