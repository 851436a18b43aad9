/** Lexers and LALR(1) parsers, built at run time from a {@link dev.detent.internal.syntax.Grammar}. */
@NullMarked
package dev.detent.internal.syntax;

import org.jspecify.annotations.NullMarked;
