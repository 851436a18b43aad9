/** Keeps the versions of a workflow that have been deployed, and refuses a change that has no new version. */
@NullMarked
package dev.detent.internal.version;

import org.jspecify.annotations.NullMarked;
