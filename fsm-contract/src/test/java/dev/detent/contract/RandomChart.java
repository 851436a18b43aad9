package dev.detent.contract;

import static java.util.stream.Collectors.joining;

import dev.detent.dsl.WorkflowDraft;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** A small random statechart: its YAML, and the same as plain objects for {@link StandardInterpreter}. */
final class RandomChart {
    static final List<String> EVENTS = List.of("a", "b", "c");

    enum Kind {
        STATE,
        PARALLEL,
        FINAL,
        SHALLOW,
        DEEP
    }

    static final class Node {
        final String name;
        final Node parent;
        final Kind kind;
        final int order;
        final List<Node> children = new ArrayList<>();
        final List<Node> histories = new ArrayList<>();
        final List<Rule> rules = new ArrayList<>();
        final List<String> entry = new ArrayList<>();
        final List<String> exit = new ArrayList<>();
        final List<String> settings = new ArrayList<>();

        /** Also a history state's default. */
        List<Node> initial = List.of();

        Node(String name, Node parent, Kind kind, int order) {
            this.name = name;
            this.parent = parent;
            this.kind = kind;
            this.order = order;
        }

        boolean isHistory() {
            return kind == Kind.SHALLOW || kind == Kind.DEEP;
        }

        boolean isWithin(Node other) {
            return parent != null && (parent == other || parent.isWithin(other));
        }

        boolean canComplete() {
            return kind == Kind.PARALLEL
                    ? children.stream().allMatch(Node::canComplete)
                    : children.stream().anyMatch(child -> child.kind == Kind.FINAL);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /**
     * A transition. Its trigger is as YAML has it, and its guard is a Java guard's name, a state's name for {@code
     * active()}, either after a {@code !}, or null.
     */
    record Rule(
            Node source,
            String trigger,
            String guard,
            List<String> actions,
            List<String> raise,
            List<Node> targets,
            boolean internal) {}

    final Node root = new Node("root", null, Kind.STATE, -1);
    final List<Node> all = new ArrayList<>();
    final List<String> actions = new ArrayList<>();

    private final SplittableRandom random;
    private final List<Rule> rules = new ArrayList<>();

    /** Whether effects are rare and siblings alike, so that many states turn out redundant. */
    private final boolean plain;

    /**
     * @param timed whether to add timers, tasks, {@code defer} and data, of which the standard's algorithm knows
     * nothing
     */
    RandomChart(int seed, boolean timed) {
        random = new SplittableRandom(seed);
        plain = chance(0.35);
        grow(root, 0);
        Stream.concat(Stream.of(root), all.stream()).forEach(this::chooseInitial);
        for (Node state : all) {
            if (!state.isHistory() && state.kind != Kind.FINAL) {
                addRules(state, timed);
            }
        }
    }

    private boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    private <T> T any(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    private void grow(Node parent, int depth) {
        for (int left = (depth == 0 ? 2 : 1) + random.nextInt(3); left > 0; left--) {
            boolean isRegion = parent.kind == Kind.PARALLEL;
            boolean nests = depth < 3 && all.size() < 14 && chance(isRegion ? 0.85 : 0.45);
            Kind leaf =
                    !isRegion && !parent.children.isEmpty() && chance(depth == 0 ? 0.1 : 0.3) ? Kind.FINAL : Kind.STATE;
            Node child = add(parent, nests ? any(List.of(Kind.STATE, Kind.PARALLEL)) : leaf, parent.children);
            child.entry.addAll(action("enter" + child.name));
            child.exit.addAll(action("exit" + child.name));
            if (nests) {
                grow(child, depth + 1);
            }
        }
        while (parent != root && chance(0.35)) {
            add(parent, any(List.of(Kind.SHALLOW, Kind.DEEP)), parent.histories);
        }
    }

    private Node add(Node parent, Kind kind, List<Node> siblings) {
        Node node = new Node("S" + all.size(), parent, kind, all.size());
        all.add(node);
        siblings.add(node);
        return node;
    }

    private List<String> action(String name) {
        if (plain && !chance(0.05)) {
            return List.of();
        }
        actions.add(name);
        return List.of(name);
    }

    private void chooseInitial(Node state) {
        Node outer = state.isHistory() ? state.parent : state;
        if (state.isHistory() || (state.kind == Kind.STATE && !state.children.isEmpty())) {
            List<Node> choices = all.stream()
                    .filter(node -> node.isWithin(outer) && !(state.isHistory() && outer.histories.contains(node)))
                    .toList();
            state.initial = state.isHistory() || chance(0.3) ? together(choices) : state.children.subList(0, 1);
        }
    }

    /** One of the states, or two that are in different regions. */
    private List<Node> together(List<Node> states) {
        List<Node> histories = states.stream().filter(Node::isHistory).toList();
        Node first = any(!histories.isEmpty() && chance(0.25) ? histories : states);
        Node second = any(states);
        Node one = first.isHistory() ? first.parent : first;
        Node other = second.isHistory() ? second.parent : second;
        Node container = one;
        while (container != other && !other.isWithin(container)) {
            container = container.parent;
        }
        return container != one && container != other && container.kind == Kind.PARALLEL
                ? List.of(first, second)
                : List.of(first);
    }

    private void addRules(Node state, boolean timed) {
        int index = state.parent.children.indexOf(state);
        Node elder = index == 0 ? null : state.parent.children.get(index - 1);
        if (plain
                && elder != null
                && elder.kind == Kind.STATE
                && elder.children.isEmpty()
                && state.children.isEmpty()
                && chance(0.7)) {
            state.settings.addAll(elder.settings);
            elder.rules.stream()
                    .filter(rule -> isPossible(state, rule.guard()))
                    .forEach(rule -> add(new Rule(
                            state, rule.trigger(), rule.guard(), rule.actions(), rule.raise(), rule.targets(), false)));
            return;
        }
        EVENTS.forEach(event -> addRules(state, "on: " + event, state.children.isEmpty() ? 0.5 : 0.2));
        addRules(state, "always: true", 0.02);
        if (state.canComplete()) {
            addRules(state, "done: true", 0.7);
        } else if (timed && chance(0.2)) {
            state.settings.add("task: {run: work, attempts: 2, backoff: 2s, result: {n: int}}");
            Stream.of("done: true", "failed: true").forEach(trigger -> addRules(state, trigger, 0.5));
        }
        if (timed) {
            Stream.of("after: 3s", "after: 5s").forEach(trigger -> addRules(state, trigger, 0.15));
            if (chance(0.25)) {
                state.settings.add("defer: " + any(EVENTS));
            }
        }
    }

    private void addRules(Node state, String trigger, double likelihood) {
        String active = any(List.of("", "!")) + any(all).name;
        for (String guard : Arrays.asList(any(List.of("g", "!g")), chance(0.15) ? active : "h", null)) {
            if (chance(guard == null ? likelihood : likelihood / 2) && isPossible(state, guard)) {
                List<Node> near =
                        all.stream().filter(node -> node.isWithin(state.parent)).toList();
                add(new Rule(
                        state,
                        trigger,
                        guard,
                        action("t" + rules.size()),
                        chance(0.08) ? List.of(any(EVENTS)) : List.of(),
                        chance(0.12) ? List.of() : together(chance(0.65) ? near : all),
                        chance(0.3)));
            }
        }
    }

    /** Leaves out an {@code active()} whose answer the source settles, as a false one is an error. */
    private boolean isPossible(Node source, String guard) {
        Node asked = all.stream()
                .filter(node -> guard != null && guard.replace("!", "").equals(node.name))
                .findFirst()
                .orElse(null);
        if (asked == null) {
            return true;
        }
        Node container = source;
        while (container != asked && !asked.isWithin(container)) {
            container = container.parent;
        }
        return !asked.isHistory() && container != asked && (container == source || container.kind == Kind.PARALLEL);
    }

    private void add(Rule rule) {
        rules.add(rule);
        rule.source().rules.add(rule);
    }

    String yaml() {
        StringBuilder yaml = new StringBuilder(
                "data: {sum: {type: int, default: 0}}\nevents: {a: {n: {type: int, default: 0}}, b: , c: }\n");
        yaml.append("initial: ")
                .append(root.initial)
                .append("\nstates: ")
                .append(states(root))
                .append("\ntransitions:\n");
        for (Rule rule : rules) {
            boolean hasNumber = rule.trigger().equals("on: a")
                    || (rule.trigger().equals("done: true") && !rule.source().canComplete());
            yaml.append("  - {from: %s, %s, do: %s, raise: %s, internal: %s%s%s%s}\n"
                    .formatted(
                            rule.source(),
                            rule.trigger(),
                            rule.actions(),
                            rule.raise(),
                            rule.internal(),
                            rule.guard() == null
                                    ? ""
                                    : ", if: '"
                                            + rule.guard()
                                                    .replaceFirst("[gh]", "$0()")
                                                    .replaceFirst("S\\d+", "active(\"$0\")")
                                            + "'",
                            hasNumber && !plain ? ", set: {sum: sum + event.n}" : "",
                            rule.targets().isEmpty() ? "" : ", to: " + rule.targets()));
        }
        return yaml.toString();
    }

    private static String states(Node parent) {
        return Stream.concat(parent.children.stream(), parent.histories.stream())
                .map(state -> {
                    List<String> settings = new ArrayList<>(state.settings);
                    settings.add(
                            switch (state.kind) {
                                case STATE -> state.initial.isEmpty() ? "final: false" : "initial: " + state.initial;
                                case PARALLEL -> "parallel: true";
                                case FINAL -> "final: true";
                                case SHALLOW, DEEP ->
                                    "history: " + state.kind.name().toLowerCase(Locale.ROOT) + ", default: "
                                            + state.initial;
                            });
                    settings.add("entry: " + state.entry + ", exit: " + state.exit + ", states: " + states(state));
                    return state.name + ": {" + String.join(", ", settings) + "}";
                })
                .collect(joining(", ", "{", "}"));
    }

    /** Binds every guard and action to the journal. */
    WorkflowDraft<String, String, Journal> draft(String yaml) {
        WorkflowDraft<String, String, Journal> draft = Journal.draft(yaml);
        actions.forEach(name -> draft.action(name, call -> call.context().note(name)));
        return draft;
    }
}
