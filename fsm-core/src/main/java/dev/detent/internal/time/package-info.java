/** Durations, timestamps and working calendars: how they are written, and their arithmetic. */
@NullMarked
package dev.detent.internal.time;

import org.jspecify.annotations.NullMarked;
