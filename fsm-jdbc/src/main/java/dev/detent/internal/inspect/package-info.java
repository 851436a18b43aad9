/** Reads and repairs instances with the definitions that a database keeps, and without a service's Java. */
@NullMarked
package dev.detent.internal.inspect;

import org.jspecify.annotations.NullMarked;
