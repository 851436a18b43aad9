/** Opens what the readers read. */
@NullMarked
package dev.detent.internal.input;

import org.jspecify.annotations.NullMarked;
