/** The proofs of rules, and their enforcement in steps where Java raises an event. */
@NullMarked
package dev.detent.internal.verify.rules;

import org.jspecify.annotations.NullMarked;
