package dev.detent.internal.console.author;

import static java.util.stream.Collectors.toMap;

import dev.detent.Run;
import dev.detent.dsl.FieldText;
import dev.detent.internal.console.http.Address;
import dev.detent.internal.console.http.Request;
import dev.detent.internal.console.http.Visitor;
import dev.detent.testing.Simulation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A simulated run, in the notation of {@code fsm run}. The address has the whole script, which is replayed for each
 * request. So undoing is dropping a step, a run can be bookmarked, and it follows the file as that is edited.
 *
 * @param falseGuards the Java guards that are false at the start
 */
public record Script(String data, String context, List<String> falseGuards, List<String> steps) {
    private static final String NO_VALUES = "{}";
    private static final String ENCRYPTED_PART = "run";

    static Script of(Run run) {
        List<String> falseGuards = run.guards().entrySet().stream()
                .filter(guard -> !guard.getValue())
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
        return new Script(FieldText.write(run.data()), FieldText.write(run.context()), falseGuards, run.steps());
    }

    static boolean isIn(Request request) {
        return request.has("data") || request.has(ENCRYPTED_PART);
    }

    static Script of(Request request) {
        Map<String, List<String>> parts = new HashMap<>();
        Address.readInto(parts, request.query());
        Address.readInto(parts, request.text(ENCRYPTED_PART));
        return new Script(
                parts.getOrDefault("data", List.of(NO_VALUES)).get(0),
                parts.getOrDefault("context", List.of(NO_VALUES)).get(0),
                request.all("false"),
                parts.getOrDefault("step", List.of()));
    }

    Map<String, Boolean> startingGuards() {
        return falseGuards.stream().distinct().collect(toMap(name -> name, name -> false));
    }

    public static String guardStep(String guard, boolean answer) {
        return "guard:" + guard + "=" + answer;
    }

    /** Returns a guard's answer after all the steps. */
    public boolean answerOf(String guard) {
        int lastTrue = steps.lastIndexOf(guardStep(guard, true));
        int lastFalse = steps.lastIndexOf(guardStep(guard, false));
        return lastTrue == lastFalse ? !falseGuards.contains(guard) : lastTrue > lastFalse;
    }

    public Script upTo(int length) {
        return new Script(data, context, falseGuards, steps.subList(0, length));
    }

    Script then(String step) {
        return new Script(
                data,
                context,
                falseGuards,
                Stream.concat(steps.stream(), Stream.of(step)).toList());
    }

    /** Returns the simulator's address. The values are encrypted if the workflow has a sensitive field. */
    public Address address(CheckedFile file, Visitor visitor) {
        Address simulator = file.address().at("simulator").withEach("false", falseGuards);
        Address values = Address.of("")
                .with("data", data)
                .withIf(!context.equals(NO_VALUES), "context", context)
                .withEach("step", steps);
        return file.simulation().map(Simulation::hasSensitiveFields).orElse(true)
                ? simulator.withEncrypted(ENCRYPTED_PART, List.of(values.query()), visitor)
                : simulator.withAllOf(values);
    }
}
