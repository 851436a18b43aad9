/** Proofs of rules, the comparison of two workflows, and runs that cover a workflow. */
@NullMarked
package dev.detent.internal.prove;

import org.jspecify.annotations.NullMarked;
