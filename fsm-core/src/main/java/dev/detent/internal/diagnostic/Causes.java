package dev.detent.internal.diagnostic;

import java.util.Objects;
import java.util.stream.Stream;

/** Walks the causes of a failure. */
public final class Causes {
    /** A chain of causes may lead back to itself. */
    private static final int MAX_LENGTH = 100;

    private Causes() {}

    /** Returns the failure, and then each of its causes. */
    public static Stream<Throwable> chainOf(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(MAX_LENGTH);
    }
}
