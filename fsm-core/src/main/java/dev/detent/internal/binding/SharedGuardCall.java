package dev.detent.internal.binding;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Call;
import dev.detent.internal.table.CallSites;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.SharedGuard;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Call} for a guard that is asked once for several transitions. An answer that depended on the source or the
 * target of one transition would be wrong for the others, so {@code from()} and {@code to()} fail unless the
 * transitions agree on the state.
 *
 * @param edge the edge whose guard calls Java
 * @param sharing gives the transitions that share the guard, or null if none do
 */
public record SharedGuardCall<S, E, C>(
        String guard, Edge edge, Supplier<@Nullable SharedGuard> sharing, ValueNumbering<S> states, Call<S, E, C> call)
        implements Call<S, E, C> {
    @Override
    public S from() {
        SharedGuard shared = sharing.get();
        if (shared != null && CallSites.overrides(shared, CallSites.End.SOURCE, edge, guard)) {
            throw noOneAnswer("from", "active states");
        }
        return call.from();
    }

    @Override
    public S to() {
        SharedGuard shared = sharing.get();
        if (shared == null || !CallSites.overrides(shared, CallSites.End.TARGET, edge, guard)) {
            return call.to();
        }
        if (shared.targets().size() > 1) {
            throw noOneAnswer("to", "states");
        }
        return states.value(shared.targets().get(0));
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
    public <P> P payload(Class<P> type) {
        return call.payload(type);
    }

    @Override
    public void raise(E event) {
        raise(event, null);
    }

    @Override
    public void raise(E event, @Nullable Object payload) {
        call.raise(event, payload);
    }
}
