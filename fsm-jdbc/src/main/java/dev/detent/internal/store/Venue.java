package dev.detent.internal.store;

import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where a call runs: its way to the tables, its threads, and its source of contexts. */
record Venue<C>(Ledger ledger, Executor executor, Function<String, ? extends @Nullable C> contexts) {
    Venue<C> withContext(C context) {
        return new Venue<>(ledger, executor, id -> context);
    }
}
