/** Keeps instances in SQLite, PostgreSQL, MySQL or MariaDB. Start at {@link dev.detent.jdbc.WorkflowStore}. */
@NullMarked
package dev.detent.jdbc;

import org.jspecify.annotations.NullMarked;
