/** Opens the input of the YAML and SCXML readers, and limits how much they read. */
@NullMarked
package dev.detent.internal.input;

import org.jspecify.annotations.NullMarked;
