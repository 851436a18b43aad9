/**
 * Draws a workflow's model in two stages. The model first becomes a {@code Picture}, which decides what is shown and in
 * which words. A writer then translates the picture into one format. Only {@code ElkLayout} uses the Eclipse Layout
 * Kernel (ELK), so that library is loaded only for SVG.
 */
@NullMarked
package dev.detent.internal.draw;

import org.jspecify.annotations.NullMarked;
