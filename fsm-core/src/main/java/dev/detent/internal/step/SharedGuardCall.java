package dev.detent.internal.step;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.Call;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The call of a guard whose one answer serves transitions from several states. It has no source to give: an answer that
 * depended on one of the states would be wrong for the others.
 */
record SharedGuardCall<S, E, C>(String guard, Call<S, E, C> call) implements Call<S, E, C> {
    @Override
    public S from() {
        throw new IllegalStateException("the guard " + quote(guard) + " is asked once for transitions from several"
                + " active states, so from() has no one answer; bind it under a name of its own for each state");
    }

    @Override
    public S to() {
        return call.to();
    }

    @Override
    public String id() {
        return call.id();
    }

    @Override
    public C context() {
        return call.context();
    }

    @Override
    public Map<String, Object> data() {
        return call.data();
    }

    @Override
    public @Nullable E event() {
        return call.event();
    }

    @Override
    public @Nullable Object payload() {
        return call.payload();
    }

    @Override
    public void raise(E event) {
        call.raise(event);
    }
}
