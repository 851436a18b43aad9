/** The tables, and all the SQL. It deals in names and JSON, and knows no compiled workflow. */
@NullMarked
package dev.detent.internal.sql;

import org.jspecify.annotations.NullMarked;
