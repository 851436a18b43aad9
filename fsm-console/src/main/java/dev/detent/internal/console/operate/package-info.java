/** The pages on which operators find and repair stored instances. */
@NullMarked
package dev.detent.internal.console.operate;

import org.jspecify.annotations.NullMarked;
