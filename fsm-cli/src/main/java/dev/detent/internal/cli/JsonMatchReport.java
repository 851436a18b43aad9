package dev.detent.internal.cli;

import dev.detent.internal.diagnostic.Place;
import dev.detent.internal.diagnostic.Source;
import dev.detent.internal.diagnostic.Words;
import dev.detent.internal.pattern.PatternAtom;
import dev.detent.internal.pattern.PatternMatcher;
import java.util.List;

/** Prints one JSON object for the start, one for each event that was read, and one for the result. */
record JsonMatchReport(Source pattern, List<String> events, Terminal terminal) implements MatchReport {
    @Override
    public void step(int eventsRead, PatternMatcher matcher) {
        terminal.sayJson(new JsonObject()
                .with("step", eventsRead)
                .with("event", eventsRead == 0 ? null : events.get(eventsRead - 1))
                .with("live", matcher.liveAtoms().stream().map(this::json).toList())
                .with("accepting", matcher.isAccepting()));
    }

    @Override
    public void result(MatchResult result, int eventsRead, PatternMatcher matcher) {
        terminal.sayJson(new JsonObject()
                .with("result", Words.kebab(result))
                .with("read", eventsRead)
                .with("refused", result == MatchResult.STOPPED ? events.get(eventsRead) : null)
                .with("expected", matcher.expectedEvents())
                .with("expectsUnnamed", matcher.expectsUnnamedEvents()));
    }

    private JsonObject json(PatternAtom atom) {
        Place place = Place.at(pattern, atom.start());
        return new JsonObject()
                .with("line", place.line())
                .with("column", place.column())
                .with("text", pattern.text().substring(atom.start(), atom.end()));
    }
}
