/** Typed fields, and the parsing, type checking and evaluation of the expressions that read them. */
@NullMarked
package dev.detent.internal.expr;

import org.jspecify.annotations.NullMarked;
