package dev.detent.contract;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A small random workflow for {@link RandomJava}, with Java in its guards, sets, entries and exits. Its messages spell
 * each run: an event's letter as it is taken, a state's digit on entry, and a capital letter on exit.
 *
 * @param entries the effects of each state, as YAML
 * @param settings further keys of each state, as YAML
 */
record RandomJavaWorkflow(
        List<Transition> transitions, List<List<String>> entries, List<String> settings, boolean nested) {
    static final List<String> EVENTS = List.of("a", "b", "c");

    private static final int STATES = 4;
    private static final String ALWAYS = "always: true";
    private static final List<String> GUARDS =
            List.of("g()", "!g()", "h()", "flag", "n < 2", "n > 0 && g()", "context.ok", "g() != h()", "!flag");
    private static final List<String> SETS =
            List.of("flag: true", "flag: '!flag'", "n: n + 1", "n: 0", "flag: g()", "flag: context.ok");

    /** An empty guard or effect is none. */
    record Transition(String from, String trigger, String guard, String set, String action, String raise, String to) {
        String yaml() {
            String message = trigger.startsWith("on: ") ? trigger.substring("on: ".length()) : "";
            return Stream.of(
                            "from: " + from,
                            trigger,
                            key("if", "'%s'", guard),
                            key("set", "{%s}", set),
                            key("do", "%s", action),
                            key("raise", "%s", raise),
                            key("emit", "%s", message),
                            "to: " + to)
                    .filter(key -> !key.isEmpty())
                    .collect(joining(", ", "{", "}"));
        }

        private static String key(String name, String format, String value) {
            return value.isEmpty() ? "" : name + ": " + format.formatted(value);
        }
    }

    static RandomJavaWorkflow of(SplittableRandom random) {
        List<Transition> transitions = new ArrayList<>();
        for (int state = 0; state < STATES - 1; state++) {
            for (String trigger : List.of("on: a", "on: b", "on: c", ALWAYS, "after: 1h")) {
                for (boolean guarded : List.of(true, false)) {
                    boolean isEvent = trigger.startsWith("on");
                    if (random.nextInt(10) < (isEvent ? 4 : 1) && (guarded || !trigger.equals(ALWAYS))) {
                        transitions.add(transition(random, "S" + state, trigger, guarded));
                    }
                }
            }
        }
        return new RandomJavaWorkflow(
                transitions,
                Stream.generate(() -> Stream.of("do: y", "set: {" + pick(random, SETS) + "}")
                                .filter(effect -> random.nextInt(5) == 0)
                                .toList())
                        .limit(STATES)
                        .toList(),
                IntStream.range(0, STATES)
                        .mapToObj(state -> state == STATES - 1
                                ? "final: true"
                                : pick(random, List.of("", "", "", "", "defer: c", "task: work", "accepting: true")))
                        .toList(),
                random.nextBoolean());
    }

    private static Transition transition(SplittableRandom random, String from, String trigger, boolean guarded) {
        boolean readsPayload = trigger.equals("on: a") && random.nextInt(3) == 0;
        return new Transition(
                from,
                trigger,
                !guarded ? "" : readsPayload ? "event.k > 0" : pick(random, GUARDS),
                sometimes(random, 3, readsPayload ? "n: event.k" : pick(random, SETS)),
                sometimes(random, 3, "x"),
                sometimes(random, 5, pick(random, EVENTS)),
                "S" + random.nextInt(STATES));
    }

    private static String sometimes(SplittableRandom random, int oneIn, String value) {
        return random.nextInt(oneIn) == 0 ? value : "";
    }

    private static <T> T pick(SplittableRandom random, List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    /** Returns the YAML of a refactoring that people might take to be harmless. Some are, and some are not. */
    String refactored(SplittableRandom random) {
        List<Transition> changed = new ArrayList<>(transitions);
        List<List<String>> newEntries = new ArrayList<>(entries);
        int index = random.nextInt(changed.size());
        Transition old = changed.get(index);
        int state = random.nextInt(STATES);
        switch (random.nextInt(7)) {
            case 0 -> Collections.swap(changed, index, (index + 1) % changed.size());
            case 1 ->
                newEntries.set(
                        state,
                        entries.get(state).stream()
                                .sorted(Comparator.reverseOrder())
                                .toList());
            case 2 ->
                changed.set(
                        index,
                        transition(
                                random, old.from(), old.trigger(), !old.guard().isEmpty()));
            case 3 -> {
                return yaml().replace("S" + state, "Renamed" + state);
            }
            default -> {
                changed.remove(index);
                changed.addAll(index, throughAnotherState(old, random));
            }
        }
        return new RandomJavaWorkflow(changed, newEntries, settings, nested).yaml();
    }

    /** Splits a transition in two, and moves some of its effects to the second half. */
    private static List<Transition> throughAnotherState(Transition old, SplittableRandom random) {
        boolean movesSet = random.nextBoolean() && !old.set().contains("event");
        boolean movesAction = random.nextBoolean();
        boolean movesRaise = random.nextBoolean();
        Transition first = new Transition(
                old.from(),
                old.trigger(),
                old.guard(),
                movesSet ? "" : old.set(),
                movesAction ? "" : old.action(),
                movesRaise ? "" : old.raise(),
                "Via");
        Transition second = new Transition(
                "Via",
                ALWAYS,
                "",
                movesSet ? old.set() : "",
                movesAction ? old.action() : "",
                movesRaise ? old.raise() : "",
                old.to());
        return List.of(first, second);
    }

    String yaml() {
        IntFunction<String> state = i -> "S%d: {entry: %s, exit: {emit: %c}, %s}"
                .formatted(
                        i,
                        Stream.concat(Stream.of("emit: '" + i + "'"), entries.get(i).stream())
                                .map(effect -> "{" + effect + "}")
                                .toList(),
                        'P' + i,
                        settings.get(i));
        return """
                data: {flag: bool, n: {type: int, min: 0, max: 2}}
                context: {ok: bool}
                events: {a: {k: {type: int, min: 0, max: 3, default: 1}}, b: , c: }
                states: {%s, %s, %s%s}
                transitions:
                %s
                """.formatted(
                state.apply(0),
                (nested ? "Both: {states: {%s, %s}}" : "%s, %s").formatted(state.apply(1), state.apply(2)),
                state.apply(3),
                transitions.stream().anyMatch(transition -> transition.from().equals("Via")) ? ", Via: " : "",
                transitions.stream()
                        .map(transition -> "  - " + transition.yaml())
                        .collect(joining("\n")));
    }
}
