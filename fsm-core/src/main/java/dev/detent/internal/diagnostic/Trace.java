package dev.detent.internal.diagnostic;

import static java.util.stream.Collectors.joining;

import dev.detent.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A run of a workflow, written as the stimuli and the values that reproduce it, such as a counterexample to a rule.
 *
 * @param route the states that the run visits and the transitions between them, as text for people to read
 * @param replayable false if the run needs values that are not given here, or the workflow does not load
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
        return command(file, Limits.DEFAULT);
    }

    /** Returns the shell command that replays this trace on a file, loading the file under these limits. */
    public String command(String file, Limits limits) {
        return "fsm run " + arguments(List.of(file), limits);
    }

    /** Returns a copy of this trace that is marked as not replayable, for a workflow that the command cannot run. */
    Trace withoutReplay() {
        return new Trace(steps, route, data, guards, context, false);
    }

    /** Returns the steps and values as command-line arguments, without the command and the file. */
    @Override
    public String toString() {
        return arguments(List.of(), Limits.DEFAULT);
    }

    private String arguments(List<String> file, Limits limits) {
        List<String> options = new ArrayList<>();
        new TreeMap<>(limits.changed())
                .forEach((limit, value) ->
                        options.addAll(List.of("--limit", MessageText.kebabCase(limit) + "=" + value)));
        if (!data.isEmpty()) {
            options.addAll(List.of("--data", MessageText.flowYaml(data)));
        }
        if (!context.isEmpty()) {
            options.addAll(List.of("--context", MessageText.flowYaml(context)));
        }
        guards.entrySet().stream()
                .filter(guard -> !guard.getValue())
                .forEach(guard -> options.addAll(List.of("--guard", guard.getKey() + "=false")));
        List<String> operands = Stream.concat(file.stream(), steps.stream()).toList();
        if (operands.stream().anyMatch(operand -> operand.startsWith("-"))) {
            options.add("--");
        }
        return Stream.concat(options.stream(), operands.stream())
                .map(MessageText::forShell)
                .collect(joining(" "));
    }
}
