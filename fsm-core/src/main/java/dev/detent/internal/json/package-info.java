/** The reading and writing of JSON as plain Java values. */
@NullMarked
package dev.detent.internal.json;

import org.jspecify.annotations.NullMarked;
