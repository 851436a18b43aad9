/** Requests, responses and addresses, whichever server carries them. */
@NullMarked
package dev.detent.internal.console.http;

import org.jspecify.annotations.NullMarked;
