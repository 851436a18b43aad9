/** Reads definitions from YAML, and writes them back. */
@NullMarked
package dev.detent.internal.yaml;

import org.jspecify.annotations.NullMarked;
