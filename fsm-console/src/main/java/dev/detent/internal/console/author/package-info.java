/** The pages on which authors check and simulate workflow files. */
@NullMarked
package dev.detent.internal.console.author;

import org.jspecify.annotations.NullMarked;
