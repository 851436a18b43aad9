package dev.detent.internal.step;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Call;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The call of a guard whose one answer serves several transitions. An answer that depended on the source or the target
 * of one of them would be wrong for the others, so asking for either fails unless they agree on it.
 *
 * @param targets the states that stand in for the target of the call; empty if its own is the answer
 */
record SharedGuardCall<S, E, C>(String guard, boolean hasSeveralSources, List<S> targets, Call<S, E, C> call)
        implements Call<S, E, C> {
    @Override
    public S from() {
        if (hasSeveralSources) {
            throw noOneAnswer("from", "active states");
        }
        return call.from();
    }

    @Override
    public S to() {
        if (targets.size() > 1) {
            throw noOneAnswer("to", "states");
        }
        return targets.isEmpty() ? call.to() : targets.get(0);
    }

    private IllegalStateException noOneAnswer(String method, String states) {
        return new IllegalStateException(
                "the guard " + quote(guard) + " is asked once for transitions " + method + " several " + states
                        + ", so " + method + "() has no one answer; bind it under a name of its own for each state");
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
