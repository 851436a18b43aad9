/** The driver, which decides for every runtime in which order an instance takes its steps and makes its attempts. */
@NullMarked
package dev.detent.internal.driver;

import org.jspecify.annotations.NullMarked;
