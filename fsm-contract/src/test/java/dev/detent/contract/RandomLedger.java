package dev.detent.contract;

import static java.util.stream.Collectors.joining;

import dev.detent.Instance;
import dev.detent.Outcome;
import dev.detent.Run;
import dev.detent.StepFailedException;
import dev.detent.Workflow;
import dev.detent.dsl.WorkflowDraft;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.yaml.ValueReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * A small random workflow whose guards read data, a payload and a Java guard. Its actions spell each run: an event's
 * letter as it is taken, a state's digit on entry, and that digit's capital letter on exit.
 */
record RandomLedger(List<String> transitions, boolean nested) {
    static final int STATES = 4;
    static final List<String> EVENTS = List.of("a", "b", "c");

    private static final List<String> GUARDS =
            List.of("flag", "!flag", "n < 2", "n == 1", "amount > 10", "amount <= 20 && !flag", "g()", "n > 0 || g()");
    private static final List<String> SETS = List.of("flag: true", "flag: '!flag'", "n: n + 1", "n: 0");

    static RandomLedger of(SplittableRandom random) {
        List<String> transitions = new ArrayList<>();
        for (int state = 0; state < STATES - 1; state++) {
            for (String event : EVENTS) {
                for (int turn = 0; turn < 2; turn++) {
                    if (random.nextInt(10) < 4) {
                        transitions.add(transition(random, state, event, turn == 0));
                    }
                }
            }
        }
        return new RandomLedger(transitions, random.nextBoolean());
    }

    private static String transition(SplittableRandom random, int state, String event, boolean guarded) {
        boolean readsPayload = event.equals("a") && random.nextBoolean();
        return "{from: S%d, on: %s, do: %s, to: S%d%s%s%s}"
                .formatted(
                        state,
                        event,
                        event,
                        random.nextInt(STATES),
                        guarded
                                ? ", if: '" + (readsPayload ? "event.x > 5" : GUARDS.get(random.nextInt(GUARDS.size())))
                                        + "'"
                                : "",
                        random.nextInt(3) == 0
                                ? ", set: {"
                                        + (readsPayload ? "flag: event.x > 7" : SETS.get(random.nextInt(SETS.size())))
                                        + "}"
                                : "",
                        !event.equals("c") && random.nextInt(8) == 0 ? ", raise: c" : "");
    }

    RandomLedger withOneChanged(SplittableRandom random) {
        List<String> changed = new ArrayList<>(transitions);
        int index = random.nextInt(changed.size());
        String old = changed.get(index);
        changed.set(index, transition(random, old.charAt(8) - '0', old.substring(15, 16), old.contains("if:")));
        return new RandomLedger(changed, nested);
    }

    String yaml() {
        IntFunction<String> state = i -> "S%d: {entry: '%d', exit: %c, final: %b, accepting: %b}"
                .formatted(i, i, 'P' + i, i == STATES - 1, i == 1);
        return """
                workflow: ledger
                data: {flag: bool, n: {type: int, min: 0, max: 2}, amount: decimal}
                events: {a: {x: int}, b: , c: }
                states: {%s, %s, %s}
                transitions: %s
                """.formatted(
                        state.apply(0),
                        (nested ? "Both: {states: {%s, %s}}" : "%s, %s").formatted(state.apply(1), state.apply(2)),
                        state.apply(3),
                        transitions);
    }

    static WorkflowDraft<String, String, Journal> draft(String yaml) {
        WorkflowDraft<String, String, Journal> draft = Journal.draft(yaml);
        Stream.of("abc0123PQRS".split(""))
                .forEach(name -> draft.action(name, call -> call.context().note(name)));
        return draft;
    }

    /** A start for each class of values that the guards tell apart. */
    static List<Map<String, Object>> starts() {
        return Stream.of(false, true)
                .flatMap(flag -> Stream.of(0, 1, 2)
                        .flatMap(n -> Stream.of(5, 15, 25)
                                .map(amount -> Map.<String, Object>of("flag", flag, "n", n, "amount", amount))))
                .toList();
    }

    /** Likewise, each event with each payload and each answer of the Java guard. */
    static List<Input> inputs() {
        return Stream.of(true, false)
                .flatMap(g -> Stream.of(
                        new Input("a", 0, g),
                        new Input("a", 6, g),
                        new Input("a", 8, g),
                        new Input("b", 0, g),
                        new Input("c", 0, g)))
                .toList();
    }

    record Input(String event, int x, boolean g) {
        /** What the step's actions spell; null if it is refused or fails. */
        String sendTo(Instance<String, String, Journal> instance) {
            instance.context().set("g", g);
            instance.context().take();
            try {
                return instance.fire(event, event.equals("a") ? Map.of("x", x) : null)
                                .isApplied()
                        ? spelling(instance.context())
                        : null;
            } catch (StepFailedException outOfBounds) {
                return null;
            }
        }
    }

    static String spelling(Journal journal) {
        return journal.take().stream().filter(line -> !line.endsWith("?")).collect(joining());
    }

    /** Plays a run as it is written, and gives for the start and each event what its actions spell and what is left. */
    static List<String> replay(Workflow<String, String, Journal> workflow, Run run) {
        Journal journal = new Journal();
        run.guards().forEach(journal::set);
        Instance<String, String, Journal> instance = workflow.startWith(run.data(), journal);
        List<String> seen = new ArrayList<>(List.of(spelling(journal)));
        for (String step : run.steps()) {
            if (step.startsWith("guard:")) {
                journal.set("g", step.endsWith("true"));
                continue;
            }
            String[] parts = step.split(" ", 2);
            try {
                Outcome<String, String> outcome =
                        instance.fire(parts[0], parts.length == 1 ? null : ValueReader.map(parts[1], Limits.DEFAULT));
                seen.add((outcome instanceof Outcome.Refused<String, String> refused
                                ? "refused " + refused.why()
                                : spelling(journal))
                        + " " + instance.data());
            } catch (StepFailedException failure) {
                seen.add("failed");
            }
            journal.take();
        }
        return seen;
    }
}
