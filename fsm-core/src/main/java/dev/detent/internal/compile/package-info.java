/**
 * The passes and checks that turn a definition into a table. {@link dev.detent.internal.compile.Compiler} lists them.
 */
@NullMarked
package dev.detent.internal.compile;

import org.jspecify.annotations.NullMarked;
