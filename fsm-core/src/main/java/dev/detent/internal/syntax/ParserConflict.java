package dev.detent.internal.syntax;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/**
 * A state of the LALR(1) table that has several actions for one terminal.
 *
 * @param terminal its kind, or "" for the end of the text
 * @param shown the terminal as messages have it
 * @param shifts the productions that would go on with the terminal
 * @param reductions the productions that would end before it
 * @param fromMerge whether no canonical LR(1) state with this core has a conflict on the terminal
 */
public record ParserConflict(
        int state,
        String terminal,
        String shown,
        List<Production> shifts,
        List<Production> reductions,
        boolean fromMerge) {
    public String kind() {
        return shifts.isEmpty() ? "reduce/reduce" : "shift/reduce";
    }

    /** What could be done, as in {@code reduce by E: E + E}. */
    public List<String> choices() {
        return Stream.concat(
                        shifts.stream().map(production -> "shift in " + production),
                        reductions.stream().map(production -> "reduce by " + production))
                .toList();
    }

    public String headline() {
        return kind() + " conflict on " + shown + (fromMerge ? ", brought in by the merge to LALR(1)" : "");
    }

    @Override
    public String toString() {
        return choices().stream().collect(joining("; ", headline() + " (", ")"));
    }
}
