/** The ways in which a call loads and writes its instance: alone, in a batch, or in the caller's transaction. */
@NullMarked
package dev.detent.internal.repository;

import org.jspecify.annotations.NullMarked;
