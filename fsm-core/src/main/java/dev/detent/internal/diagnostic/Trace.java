package dev.detent.internal.diagnostic;

import static java.util.stream.Collectors.joining;

import dev.detent.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A run that shows something.
 *
 * @param route the states passed, with the transitions between them, for a reader
 * @param replayable false if the run needs values that are not given here
 */
public record Trace(
        List<String> steps,
        String route,
        Map<String, Object> data,
        Map<String, Boolean> guards,
        Map<String, Object> context,
        boolean replayable)
        implements Run {
    public static final Trace NONE = new Trace(List.of(), "", Map.of(), Map.of(), Map.of(), false);

    @Override
    public String command(String file) {
        return "fsm run " + arguments(List.of(file));
    }

    /** The steps and values alone. */
    @Override
    public String toString() {
        return arguments(List.of());
    }

    private String arguments(List<String> file) {
        List<String> options = new ArrayList<>();
        if (!data.isEmpty()) {
            options.addAll(List.of("--data", Words.flow(data)));
        }
        if (!context.isEmpty()) {
            options.addAll(List.of("--context", Words.flow(context)));
        }
        guards.entrySet().stream()
                .filter(guard -> !guard.getValue())
                .forEach(guard -> options.addAll(List.of("--guard", guard.getKey() + "=false")));
        List<String> operands = Stream.concat(file.stream(), steps.stream()).toList();
        if (operands.stream().anyMatch(operand -> operand.startsWith("-"))) {
            options.add("--");
        }
        return Stream.concat(options.stream(), operands.stream())
                .map(Words::forShell)
                .collect(joining(" "));
    }
}
