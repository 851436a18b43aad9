/** Keeps instances in SQLite or PostgreSQL. Start at {@link dev.detent.jdbc.WorkflowStore}. */
@NullMarked
package dev.detent.jdbc;

import org.jspecify.annotations.NullMarked;
