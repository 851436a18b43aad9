package dev.detent.internal.expr;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A copy of an exception that is logged in the original's place. The copy has the original's stack trace, and its
 * message is the original's class and redacted message.
 */
final class RedactedCopyException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private RedactedCopyException(String message) {
        super(message);
    }

    /** Returns the failure, followed by its causes and suppressed exceptions at any depth, each once. */
    static List<Throwable> allWithin(Throwable failure) {
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        seen.add(failure);
        List<Throwable> all = new ArrayList<>(List.of(failure));
        for (int next = 0; next < all.size(); next++) {
            Throwable current = all.get(next);
            Stream.concat(Stream.ofNullable(current.getCause()), Stream.of(current.getSuppressed()))
                    .filter(seen::add)
                    .forEach(all::add);
        }
        return all;
    }

    /** Returns the texts that a logger may print for one exception. Loggers differ in which of them they use. */
    static Stream<String> textsOf(Throwable failure) {
        return Stream.concat(Stream.ofNullable(failure.getMessage()), Stream.ofNullable(failure.toString()));
    }

    /**
     * Copies the exceptions with the links among them, and returns the copy of the first. A link to an exception that
     * is not in the list is left out.
     */
    static Throwable copyOf(List<Throwable> originals, UnaryOperator<String> redact) {
        IdentityHashMap<Throwable, Throwable> copies = new IdentityHashMap<>();
        for (Throwable original : originals) {
            String message = original.getMessage();
            Throwable copy = new RedactedCopyException(
                    original.getClass().getName() + (message == null ? "" : ": " + redact.apply(message)));
            copy.setStackTrace(original.getStackTrace());
            copies.put(original, copy);
        }
        copies.forEach((original, copy) -> {
            copy.initCause(copies.get(original.getCause()));
            Stream.of(original.getSuppressed())
                    .flatMap(suppressed -> Stream.ofNullable(copies.get(suppressed)))
                    .forEach(copy::addSuppressed);
        });
        return requireNonNull(copies.get(originals.get(0)));
    }
}
