/** Typed fields, and the expressions over them: parsing, checking, evaluation and comparison by meaning. */
@NullMarked
package dev.detent.internal.expr;

import org.jspecify.annotations.NullMarked;
