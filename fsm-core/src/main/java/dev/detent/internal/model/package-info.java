/**
 * The implementation of the public model. Each record is a copy of one part of a compiled definition, and keeps no
 * reference to the table or to the source text.
 */
@NullMarked
package dev.detent.internal.model;

import org.jspecify.annotations.NullMarked;
