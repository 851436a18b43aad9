/** The store's tables, and all of its SQL. This package works with names and JSON, and knows no compiled workflow. */
@NullMarked
package dev.detent.internal.sql;

import org.jspecify.annotations.NullMarked;
