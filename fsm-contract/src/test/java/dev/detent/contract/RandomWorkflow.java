package dev.detent.contract;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A small random workflow with no conflicts: its YAML, and the same as plain lists for {@link Oracle}. */
record RandomWorkflow(List<Node> states, List<Rule> rules) {
    static final List<String> EVENTS = List.of("a", "b", "c");

    record Node(String name, boolean isFinal, boolean accepting, List<String> entry, List<String> exit) {}

    /** A null event is {@code always}; a null guard or target is none. */
    record Rule(
            String from,
            String event,
            String guard,
            List<String> actions,
            List<String> raise,
            List<String> emit,
            String to) {}

    /** Settings are rare and alike, so that many states turn out redundant. */
    static RandomWorkflow of(Random random) {
        int size = 2 + random.nextInt(6);
        double rare = random.nextBoolean() ? 0.03 : 0.25;
        List<Node> states = IntStream.range(0, size)
                .mapToObj(i -> new Node(
                        "S" + i,
                        i > 0 && random.nextDouble() < 0.1,
                        random.nextDouble() < rare,
                        some(random, rare, "x"),
                        some(random, rare, "y")))
                .toList();
        List<String> sources = new ArrayList<>(List.of("*"));
        states.stream().filter(state -> !state.isFinal()).forEach(state -> sources.add(state.name()));
        List<Rule> rules = new ArrayList<>();
        for (String from : sources) {
            for (String event : Arrays.asList("a", "b", "c", null)) {
                for (String guard : Arrays.asList("g", "h", null)) {
                    boolean plain = event != null && guard == null && !from.equals("*");
                    if (random.nextDouble() < (plain ? 1 - rare : event == null ? rare / 3 : rare)) {
                        rules.add(new Rule(
                                from,
                                event,
                                guard,
                                some(random, rare, "z"),
                                some(random, rare / 2, EVENTS.get(random.nextInt(EVENTS.size()))),
                                some(random, rare, "m"),
                                random.nextDouble() < 0.1 ? null : "S" + random.nextInt(size)));
                    }
                }
            }
        }
        return new RandomWorkflow(states, rules);
    }

    private static List<String> some(Random random, double chance, String name) {
        return random.nextDouble() < chance ? List.of(name) : List.of();
    }

    String yaml() {
        StringBuilder yaml = new StringBuilder("events: " + EVENTS + "\nstates:\n");
        for (Node state : states) {
            yaml.append("  %s: {final: %s, accepting: %s, entry: %s, exit: %s}\n"
                    .formatted(state.name(), state.isFinal(), state.accepting(), state.entry(), state.exit()));
        }
        yaml.append("transitions:\n");
        for (Rule rule : rules) {
            yaml.append("  - {from: '%s', %s, do: %s, raise: %s, emit: %s%s%s}\n"
                    .formatted(
                            rule.from(),
                            rule.event() == null ? "always: true" : "on: " + rule.event(),
                            rule.actions(),
                            rule.raise(),
                            rule.emit(),
                            rule.guard() == null ? "" : ", if: " + rule.guard() + "()",
                            rule.to() == null ? "" : ", to: " + rule.to()));
        }
        return yaml.toString();
    }
}
