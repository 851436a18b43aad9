/** The translation of a workflow and a rule into Horn clauses, and the use of Z3. */
@NullMarked
package dev.detent.internal.solver;

import org.jspecify.annotations.NullMarked;
