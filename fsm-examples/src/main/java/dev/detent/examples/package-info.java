/** Small programs that use Detent as a service would. */
@NullMarked
package dev.detent.examples;

import org.jspecify.annotations.NullMarked;
