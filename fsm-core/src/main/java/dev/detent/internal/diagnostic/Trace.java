package dev.detent.internal.diagnostic;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A run that shows something.
 *
 * @param steps the events to send
 * @param route the states passed, with the transitions between them, for a reader
 * @param falseGuards the Java guards that must not hold; the rest are taken to hold
 * @param replayable false if the run needs values that are not given here, or one guard to hold at one point only
 */
public record Trace(List<String> steps, String route, List<String> falseGuards, boolean replayable) {
    public static final Trace NONE = new Trace(List.of(), "", List.of(), false);

    /** The command line that takes this run. */
    public String command(String file) {
        List<String> words = new ArrayList<>(List.of("fsm", "run"));
        falseGuards.forEach(guard -> words.addAll(List.of("--guard", guard + "=false")));
        List<String> operands = Stream.concat(Stream.of(file), steps.stream()).toList();
        if (operands.stream().anyMatch(operand -> operand.startsWith("-"))) {
            words.add("--");
        }
        words.addAll(operands);
        return words.stream().map(Words::forShell).collect(joining(" "));
    }
}
