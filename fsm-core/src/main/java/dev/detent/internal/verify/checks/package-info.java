/** The checks that follow runs with their data, and that confirm each finding by a replay. */
@NullMarked
package dev.detent.internal.verify.checks;

import org.jspecify.annotations.NullMarked;
