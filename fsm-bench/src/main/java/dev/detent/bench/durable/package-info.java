/** The store beside a transaction written by hand, on SQLite and PostgreSQL. */
@NullMarked
package dev.detent.bench.durable;

import org.jspecify.annotations.NullMarked;
