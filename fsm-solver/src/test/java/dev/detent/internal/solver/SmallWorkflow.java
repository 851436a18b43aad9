package dev.detent.internal.solver;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/**
 * A random workflow with little enough data that every run can be tried. Its rules are {@code holds}, an invariant from
 * the defaults on, and {@code reaches}, which says that {@code S1} eventually leads to {@code S2} or {@code End}.
 */
record SmallWorkflow(String yaml, String invariant) {

    private static final List<String> GUARDS = List.of(
            "f",
            "!f",
            "g",
            "n < 2",
            "n > 0",
            "n == 1",
            "n < m",
            "n + m != 2",
            "f && n < 3",
            "g || n == 0",
            "!g && m > 0",
            "n * 2 >= m");
    private static final List<String> SETS =
            List.of("f: true", "f: false", "f: '!f'", "n: n + 1", "n: 0", "n: m", "n: n - 1", "f: n == m", "n: 2");

    static SmallWorkflow of(long seed) {
        Random random = new Random(seed);
        boolean hasRegions = random.nextInt(4) == 0;
        boolean hasTask = random.nextInt(3) == 0;
        List<String> sources = new ArrayList<>(List.of("S0", "S1", "S2"));
        List<String> targets = new ArrayList<>(List.of("S0", "S1", "S2", "End", "End"));
        List<String> lines = new ArrayList<>(List.of(
                line(random, "S0", "on: a", "S1"),
                line(random, "S1", "on: b", hasRegions ? "P" : "S2"),
                line(random, "S2", hasTask ? "done: true" : "on: c", "End")));
        if (hasTask) {
            lines.add(line(random, "S2", "failed: true", pick(random, targets)));
        }
        if (hasRegions) {
            lines.addAll(List.of(
                    line(random, "L", "on: a", "LF"),
                    line(random, "R", "on: " + pick(random, List.of("a", "b")), "RF"),
                    line(random, "P", "done: true", "S2")));
            sources.add("P");
        }
        for (int count = 1 + random.nextInt(5); count > 0; count--) {
            String trigger = pick(
                    random,
                    List.of("on: a", "on: b", "on: c", "on: c", "on: pick", "after: 1h", "after: 2h", "always: true"));
            lines.add(line(
                    random,
                    pick(random, sources),
                    trigger,
                    random.nextInt(3) == 0 && !trigger.startsWith("always") ? null : pick(random, targets)));
        }
        return new SmallWorkflow(
                """
        allow: [unused-event, unhandled-failure, timer-never-fires]
        data:
          f: {type: bool, default: false}
          n: {type: int, min: 0, max: 3, default: 0}
          g: bool
          m: {type: int, min: 0, max: 2}
        events: {a: , b: , c: , pick: {k: {type: int, min: 0, max: 2}}}
        states:
          S0:
          S1:
          S2: %s
          End: {final: true}
        %s
        transitions:
        %s
        """.formatted(
                                hasTask ? "{task: work}" : "",
                                hasRegions
                                        ? "  P: {parallel: true, states: {X: {states: {L: , LF: {final:"
                                                + " true}}}, Y: {states: {R: , RF: {final: true}}}}}"
                                        : "",
                                String.join("\n", lines)),
                pick(random, List.of("n < 3", "n <= m + 1", "!f || n < 2", "n != 1 || !f", "!f")));
    }

    private static String line(Random random, String source, String trigger, String target) {
        List<String> parts = new ArrayList<>(List.of("from: " + source, trigger));
        boolean hasPayload = trigger.equals("on: pick");
        if (trigger.startsWith("always") || random.nextInt(5) < 2) {
            parts.add("if: '"
                    + (hasPayload
                            ? pick(random, List.of("event.k > n", "event.k == m", "ready()"))
                            : pick(random, GUARDS))
                    + "'");
        }
        if (random.nextInt(5) < 2) {
            parts.add("set: {" + (hasPayload ? "n: event.k" : pick(random, SETS)) + "}");
        }
        if (random.nextInt(10) == 0) {
            parts.add("raise: " + pick(random, List.of("a", "b", "c")));
        }
        Optional.ofNullable(target).ifPresent(state -> parts.add("to: " + state));
        return "  - {" + String.join(", ", parts) + "}";
    }

    private static String pick(Random random, List<String> options) {
        return options.get(random.nextInt(options.size()));
    }

    String withRules() {
        return yaml + """
        rules:
          holds: {given: '!f && n == 0', invariant: '%s'}
          reaches: {from: S1, eventually: [S2, End]}
        """.formatted(invariant);
    }

    /** Returns whether the invariant is true of the data. */
    boolean holdsOf(Map<String, Object> data) {
        boolean f = (Boolean) data.get("f");
        long n = (Long) data.get("n");
        return switch (invariant) {
            case "n < 3" -> n < 3;
            case "n <= m + 1" -> n <= (Long) data.get("m") + 1;
            case "!f || n < 2" -> !f || n < 2;
            case "n != 1 || !f" -> n != 1 || !f;
            default -> !f;
        };
    }
}
