/**
 * Everything that differs between the databases. The classes of each database are package-private, so other packages
 * can only ask a {@link dev.detent.internal.sql.dialect.Dialect}.
 */
@NullMarked
package dev.detent.internal.sql.dialect;

import org.jspecify.annotations.NullMarked;
