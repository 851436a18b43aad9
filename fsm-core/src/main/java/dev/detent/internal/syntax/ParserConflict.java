package dev.detent.internal.syntax;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/**
 * A state of the LALR(1) table that has several actions for one terminal.
 *
 * @param terminal the terminal's kind, or "" for the end of the text
 * @param shown the terminal as it is written in messages
 * @param shifts the productions that would continue by shifting the terminal
 * @param reductions the productions that could be reduced when the terminal comes next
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

    /** Returns a description of each possible action, such as {@code reduce by E: E + E}. */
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
