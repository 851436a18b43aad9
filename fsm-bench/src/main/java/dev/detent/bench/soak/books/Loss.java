package dev.detent.bench.soak.books;

import java.util.concurrent.ThreadLocalRandom;

/** What is lost of one call to a service or to the outbox. The caller cannot tell a lost request from a lost reply. */
public enum Loss {
    NOTHING,
    /** The call has no effect. Only such a call can show that a failure is wrongly taken for a success. */
    REQUEST,
    /** The call has its effect. */
    REPLY;

    /** Returns a random loss. Of so many calls, one loses its request and one its reply, on average. */
    public static Loss oneIn(int calls) {
        return switch (ThreadLocalRandom.current().nextInt(calls)) {
            case 0 -> REQUEST;
            case 1 -> REPLY;
            default -> NOTHING;
        };
    }
}
