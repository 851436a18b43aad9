/**
 * The table that a workflow compiles to. A table consists of plain values: it refers to Java code only by name, and the
 * Java is linked later.
 */
@NullMarked
package dev.detent.internal.table;

import org.jspecify.annotations.NullMarked;
