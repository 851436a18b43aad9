package dev.detent.bench.soak.books;

import java.util.function.Supplier;

/** The mock receiver of the store's messages, which records them in the ledger. Thread-safe. */
public final class MockOutbox {
    private final Ledger ledger;
    private final Supplier<Loss> losses;

    /** Creates an outbox that asks {@code losses} once for each delivery. */
    public MockOutbox(Ledger ledger, Supplier<Loss> losses) {
        this.ledger = ledger;
        this.losses = losses;
    }

    public Services.Reply deliver(Delivery message) {
        Loss loss = losses.get();
        if (loss != Loss.REQUEST) {
            ledger.delivered(message);
        }
        return loss == Loss.NOTHING ? Services.Reply.OK : Services.Reply.LOST;
    }
}
