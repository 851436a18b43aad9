/** Reads definitions from W3C SCXML 1.0. */
@NullMarked
package dev.detent.internal.scxml;

import org.jspecify.annotations.NullMarked;
