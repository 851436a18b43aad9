package dev.detent;

/** Work done by a transition, or on entering or leaving a state. If it throws, the step fails. */
@FunctionalInterface
public interface Action<S, E, C> {
    /** Does the work. The call is valid only until this returns. */
    void run(Call<S, E, C> call) throws Exception;
}
