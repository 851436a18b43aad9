package dev.detent.internal.store;

import static java.util.Objects.requireNonNull;

import dev.detent.Outcome;
import dev.detent.jdbc.StoreCalls;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns each blocking call into a request, and runs that in the caller's thread. */
abstract class BlockingCalls<S, E, C> implements StoreCalls<S, E> {
    final Engine<S, E, C> engine;
    final Function<String, ? extends @Nullable C> contexts;
    private final Ledger ledger;

    BlockingCalls(Engine<S, E, C> engine, Ledger ledger, Function<String, ? extends @Nullable C> contexts) {
        this.engine = engine;
        this.ledger = ledger;
        this.contexts = contexts;
    }

    /** Sees to it that the turn begins. */
    abstract void schedule(Turn<S, E, C, ?> turn);

    final <R> R call(Request<S, E, C, R> request) {
        if (Turn.isWithin(turn -> turn.engine.equals(engine) && turn.id.equals(request.id()))) {
            throw new IllegalStateException(
                    engine.describe(request.id()) + " is in the middle of a step. From an action,"
                            + " use call.raise(event); from a listener or a callback, use async() and do not wait");
        }
        CallersThread thread = new CallersThread();
        Turn<S, E, C, R> turn = new Turn<>(engine, new Venue<>(ledger, thread, contexts), request);
        schedule(turn);
        return thread.runUntil(turn.reply);
    }

    @Override
    public final Outcome.Applied<S, E> startWith(String id, Map<String, ?> data) {
        return call(Request.start(id, data));
    }

    @Override
    public final void resume(String id, S state) {
        call(Request.resume(id, state));
    }

    @Override
    public final void restore(String id, String snapshot) {
        call(Request.restore(id, snapshot));
    }

    @Override
    public final Outcome<S, E> fire(String id, E event, @Nullable Object payload) {
        return call(Request.event(id, null, event, payload));
    }

    @Override
    public final Outcome<S, E> fireOnce(String id, String key, E event, @Nullable Object payload) {
        return call(Request.event(id, requireNonNull(key, "key"), event, payload));
    }

    @Override
    public final List<Outcome.Applied<S, E>> advance(String id) {
        return call(Request.advance(id));
    }
}
