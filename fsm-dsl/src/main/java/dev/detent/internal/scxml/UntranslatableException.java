package dev.detent.internal.scxml;

import org.jspecify.annotations.Nullable;

/** Thrown when an ECMAScript expression has no equivalent in Detent's language. The message says why. */
final class UntranslatableException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** What the author can do about it, or null if the cause has been reported at another place. */
    final @Nullable String help;

    UntranslatableException(String reason, @Nullable String help) {
        super(reason, null, false, false);
        this.help = help;
    }
}
