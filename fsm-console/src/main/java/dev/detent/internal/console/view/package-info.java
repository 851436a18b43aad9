/** What the pages share: their frame, diagrams, form fields and wording. */
@NullMarked
package dev.detent.internal.console.view;

import org.jspecify.annotations.NullMarked;
