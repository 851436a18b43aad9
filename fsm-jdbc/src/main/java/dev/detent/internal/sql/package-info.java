/**
 * The store's tables, and the SQL that all databases share. This package works with names and JSON, and knows no
 * compiled workflow.
 */
@NullMarked
package dev.detent.internal.sql;

import org.jspecify.annotations.NullMarked;
