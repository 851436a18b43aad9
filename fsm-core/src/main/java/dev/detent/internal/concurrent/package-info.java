/** The executor on which the runtimes call users' code, which may block. */
@NullMarked
package dev.detent.internal.concurrent;

import org.jspecify.annotations.NullMarked;
