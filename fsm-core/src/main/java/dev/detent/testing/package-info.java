/** Help for testing workflows. */
@NullMarked
package dev.detent.testing;

import org.jspecify.annotations.NullMarked;
