/** The cost of one event, beside other state machine libraries. */
@NullMarked
package dev.detent.bench.dispatch;

import org.jspecify.annotations.NullMarked;
