/** The guarded transition table: plain values, with no places and no Java behind the names. */
@NullMarked
package dev.detent.internal.table;

import org.jspecify.annotations.NullMarked;
