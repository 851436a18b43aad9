package dev.detent.model;

import java.util.Optional;

/** One condition under the {@code require} of a {@link TransitionModel}. */
public interface RequirementModel {
    /** Returns the text of the condition on one line. */
    String condition();

    /** Returns the reason as it was written, if one is declared. */
    Optional<String> reason();
}
