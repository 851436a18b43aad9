package dev.detent.internal.verify.search;

/** What a search for real runs can do apart from its {@link SearchScope}. */
public enum SearchOption {
    /** A data field that the workflow sets starts at its default, in any scope. */
    KEEPS_DEFAULTS,

    /**
     * An input that is refused, fails or ends the run for some starting data leads to a node of its own, which has that
     * data. Otherwise an instance that no input moves would share its node with those that some input does.
     */
    FOLLOWS_REFUSALS,

    /** Inputs are also tried just before each deadline, even if no two timers can race. */
    TRIES_LAST_MOMENTS
}
