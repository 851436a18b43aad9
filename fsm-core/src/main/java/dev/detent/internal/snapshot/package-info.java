/** The stored form of an instance, which uses names and no numbers of the table. */
@NullMarked
package dev.detent.internal.snapshot;

import org.jspecify.annotations.NullMarked;
