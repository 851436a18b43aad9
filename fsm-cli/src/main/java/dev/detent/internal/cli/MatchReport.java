package dev.detent.internal.cli;

import dev.detent.internal.pattern.PatternMatcher;

/** Prints the progress of a {@link PatternMatcher} through a list of events, as text or as JSON. */
interface MatchReport {
    /** How a list of events relates to a pattern. */
    enum MatchResult {
        /** The events match the whole pattern. */
        MATCHES,
        /** The events do not match, but more events could complete a match. */
        INCOMPLETE,
        /** One of the events cannot follow the events before it. */
        STOPPED
    }

    /**
     * Prints the live places of the pattern, which are those that can match the next event, after the matcher has read
     * the given number of events. That number may be 0.
     */
    void step(int eventsRead, PatternMatcher matcher);

    /** Prints the result. If matching stopped, the event at index {@code eventsRead} is the one that was refused. */
    void result(MatchResult result, int eventsRead, PatternMatcher matcher);
}
