/** Borrows connections, lends statements and limits waits, in the same way on every database. */
@NullMarked
package dev.detent.internal.sql.connection;

import org.jspecify.annotations.NullMarked;
