package dev.detent;

/** A condition on a transition. It should change nothing: it also runs for {@link Instance#options()}. */
@FunctionalInterface
public interface Guard<S, E, C> {
    /** Whether the transition may be taken. If this throws, the step fails. */
    boolean test(Call<S, E, C> call) throws Exception;
}
