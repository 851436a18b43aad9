/** Reads the state diagrams of other tools into one model, and translates that model to a definition. */
@NullMarked
package dev.detent.internal.diagram;

import org.jspecify.annotations.NullMarked;
