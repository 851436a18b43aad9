package dev.detent.internal.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.draw.Diagram;
import dev.detent.dsl.Workflows;
import dev.detent.model.EffectModel;
import dev.detent.model.StateModel;
import dev.detent.model.TransitionModel;
import dev.detent.model.WorkflowModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Draws random charts as Mermaid, and imports them again. A drawing has each state's name as its description. */
class DrawingRoundTripTest {
    private static final int COUNT = Integer.getInteger("detent.workflowCount", 60);
    private static final List<String> NAMES =
            List.of("Open", "on hold", "a:b", "x --> y", "[*]", "50% #1;", "état", "<b>", "direction LR");
    private static final List<String> EVENTS = List.of("pay", "ship it", "no", "a.b", "über", "x_1");

    private record Node(String name, Node parent, String kind, List<Node> children) {
        boolean isWithin(Node other) {
            return parent != null && (parent == other || parent.isWithin(other));
        }

        boolean isHistory() {
            return kind.startsWith("history");
        }

        boolean canComplete() {
            return kind.startsWith("parallel")
                    ? children.stream().allMatch(child -> child.isHistory() || child.canComplete())
                    : children.stream().anyMatch(child -> child.kind.startsWith("final"));
        }
    }

    @TempDir
    Path folder;

    private final List<Node> nodes = new ArrayList<>();
    private SplittableRandom random;

    @Test
    void keepsTheStructure() throws IOException {
        for (int seed = 0; seed < COUNT; seed++) {
            String yaml = randomChart(seed);
            WorkflowModel drawn = Workflows.parse(yaml).model();
            String mermaid = Diagram.of(drawn).mermaid();

            Invocation call = Invocation.fsm("import", Files.writeString(folder.resolve("w.mmd"), mermaid));

            assertThat(call.status()).as(mermaid + call.err()).isZero();
            WorkflowModel imported = Workflows.parse(call.out()).model();
            UnaryOperator<String> drawnName = id -> id.equals("*")
                    ? id
                    : imported.allStates().stream()
                            .filter(state -> state.name().equals(id))
                            .findFirst()
                            .flatMap(StateModel::description)
                            .orElseThrow();
            assertThat(structure(imported, drawnName))
                    .as(yaml + mermaid + call.out())
                    .isEqualTo(structure(drawn, name -> name));
        }
    }

    /**
     * Lists the states in order, and then the transitions of each source and trigger in the order that they are tried.
     */
    private static List<String> structure(WorkflowModel model, UnaryOperator<String> name) {
        Function<List<String>, List<String>> names =
                states -> states.stream().map(name).toList();
        List<String> lines = new ArrayList<>(List.of("initial " + names.apply(model.initial())));
        for (StateModel state : model.allStates()) {
            lines.add(List.of(
                            name.apply(state.name()),
                            state.kind(),
                            state.isFinal(),
                            state.isAccepting(),
                            names.apply(state.initial()),
                            names.apply(state.substates().stream()
                                    .map(StateModel::name)
                                    .toList()),
                            effects(state.entry()),
                            effects(state.exit()),
                            state.deferredEvents())
                    .toString());
        }
        Map<String, List<Object>> transitions = new TreeMap<>();
        for (TransitionModel transition : model.transitions()) {
            for (String source : names.apply(transition.sources())) {
                for (String event : transition.events().isEmpty() ? List.of("") : transition.events()) {
                    transitions
                            .computeIfAbsent(
                                    source + " " + transition.trigger() + " " + event + transition.timing(),
                                    first -> new ArrayList<>())
                            .add(List.of(
                                    transition.guard(),
                                    effects(transition.effects()),
                                    names.apply(transition.targets()),
                                    transition.isInternal()));
                }
            }
        }
        transitions.forEach((trigger, tried) -> lines.add(trigger + tried));
        return lines;
    }

    private static List<String> effects(List<EffectModel> effects) {
        return effects.stream()
                .map(effect -> effect.kind() + " " + effect.name().orElseThrow())
                .toList();
    }

    private String randomChart(int seed) {
        random = new SplittableRandom(seed);
        nodes.clear();
        Node root = new Node("", null, "", new ArrayList<>());
        grow(root, 0);
        StringBuilder transitions = new StringBuilder();
        List<Node> sources = nodes.stream()
                .filter(node -> !node.isHistory() && !node.kind.startsWith("final"))
                .toList();
        for (Node source : sources) {
            List<String> triggers = new ArrayList<>(
                    EVENTS.stream().map(event -> "on: '" + event + "'").toList());
            triggers.addAll(List.of(
                    "on: [one, two]", "after: 90s", "every: 1d", source.canComplete() ? "done: true" : "after: 2h"));
            triggers.stream()
                    .filter(trigger -> random.nextInt(7) == 0)
                    .forEach(trigger -> transitions.append(transition("'" + source.name + "'", trigger)));
            transitions.append(
                    random.nextInt(12) == 0
                            ? "  - {from: '%s', always: true, if: ready(), to: '%s'}\n"
                                    .formatted(source.name, any(nodes).name)
                            : "");
        }
        if (random.nextInt(5) == 0) {
            transitions.append("  - {from: '*', on: reset, to: '" + any(nodes).name + "'}\n");
        }
        transitions.append("  - {from: " + list(sources) + ", on: abort, to: '" + any(nodes).name + "'}\n");
        return "initial: '"
                + any(nodes.stream().filter(node -> !node.isHistory()).toList()).name + "'\nstates: " + states(root)
                + "\ntransitions:\n" + transitions;
    }

    private <T> T any(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    private void grow(Node parent, int depth) {
        boolean hasRegions = parent.kind.startsWith("parallel");
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            boolean nests = depth < 3 && nodes.size() < 12 && random.nextInt(5) < 2;
            boolean mayEnd = !hasRegions && !parent.children.isEmpty();
            String kind = nests
                    ? any(List.of("", "parallel: true"))
                    : any(List.of("", "accepting: true", mayEnd ? "final: true" : ""));
            Node child = add(parent, kind);
            if (nests) {
                grow(child, depth + 1);
            }
        }
        if (depth > 0 && random.nextInt(4) == 0) {
            add(parent, any(List.of("history: shallow", "history: deep")));
        }
    }

    private Node add(Node parent, String kind) {
        Node node = new Node(any(NAMES) + " " + nodes.size(), parent, kind, new ArrayList<>());
        nodes.add(node);
        parent.children.add(node);
        return node;
    }

    private String states(Node parent) {
        List<String> states = new ArrayList<>();
        for (Node state : parent.children) {
            List<String> settings = new ArrayList<>(List.of(state.kind));
            Node outer = state.isHistory() ? parent : state;
            List<Node> within = nodes.stream()
                    .filter(node -> node.isWithin(outer) && !node.isHistory())
                    .toList();
            if (!within.isEmpty() && !state.kind.startsWith("parallel") && random.nextBoolean()) {
                settings.add((state.isHistory() ? "default: '" : "initial: '") + any(within).name + "'");
            }
            if (!state.isHistory()) {
                settings.add(any(List.of(
                        "",
                        "",
                        "entry: greet",
                        "exit: [log, {emit: left}]",
                        state.kind.startsWith("final") ? "" : "defer: abort")));
            }
            settings.add(state.children.isEmpty() ? "" : "states: " + states(state));
            settings.removeIf(String::isEmpty);
            states.add("'" + state.name + "': {" + String.join(", ", settings) + "}");
        }
        return "{" + String.join(", ", states) + "}";
    }

    private String transition(String source, String trigger) {
        StringBuilder lines = new StringBuilder();
        for (String guard :
                random.nextInt(4) == 0 ? List.of(", if: '!late()'", "") : List.of(any(List.of("", ", if: ok()")))) {
            Node target = any(nodes);
            List<Node> targets = target.kind.startsWith("parallel") && random.nextBoolean()
                    ? target.children.stream()
                            .filter(child -> !child.isHistory())
                            .toList()
                    : List.of(target);
            String to = random.nextInt(8) == 0
                    ? ""
                    : ", to: " + list(targets) + (random.nextInt(8) == 0 ? ", internal: true" : "");
            lines.append("  - {from: " + source + ", " + trigger + guard
                    + any(List.of("", "", ", do: [log, bill]", ", emit: sent")) + to + "}\n");
        }
        return lines.toString();
    }

    private static String list(List<Node> states) {
        return states.stream().map(state -> "'" + state.name + "'").collect(joining(", ", "[", "]"));
    }
}
