/** The stored form of an instance, in names alone. */
@NullMarked
package dev.detent.internal.snapshot;

import org.jspecify.annotations.NullMarked;
