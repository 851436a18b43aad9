package dev.detent.internal.draw;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.draw.Node.Ending;
import dev.detent.internal.draw.Node.Shape;
import dev.detent.internal.model.Definition;
import dev.detent.internal.model.Effect;
import dev.detent.internal.model.Name;
import dev.detent.internal.model.Nesting;
import dev.detent.internal.model.State;
import dev.detent.internal.model.Transition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a definition that compiled into a picture. */
final class Sketcher {
    /** Past this many, sources share one label. Repeating it for each would make the picture's size quadratic. */
    private static final int MOST_SOURCES = 8;

    private final Marks marks;
    private final List<Node> nodes = new ArrayList<>();
    private final List<Arrow> arrows = new ArrayList<>();
    private final Map<String, Node> byName = new HashMap<>();

    /** One loop carries all of a state's labels: Mermaid shows only the last of several. */
    private final Map<Node, List<String>> loops = new LinkedHashMap<>();

    private Sketcher(Marks marks) {
        this.marks = marks;
    }

    static Picture sketch(Definition definition, Marks marks) {
        Sketcher sketcher = new Sketcher(marks);
        definition.states().forEach(state -> sketcher.declare(state, null));
        sketcher.start(null, definition.states(), definition.initial(), List.of());
        definition.allStates().forEach(sketcher::enter);
        definition.transitions().forEach(sketcher::connect);
        sketcher.loops.forEach((node, label) -> sketcher.arrows.add(new Arrow(node, node, label)));
        return new Picture(Glyphs.visible(definition.name().text()), sketcher.nodes, sketcher.arrows);
    }

    private void declare(State state, @Nullable Node parent) {
        String name = state.name().text();
        List<String> notes = new ArrayList<>(Captions.of(state));
        marks.notes(name).forEach(note -> notes.addAll(Font.SMALL.wrap(note)));
        Shape shape = switch (state.nesting().kind()) {
            case PLAIN -> Shape.STATE;
            case PARALLEL -> Shape.PARALLEL;
            case SHALLOW_HISTORY, DEEP_HISTORY -> Shape.HISTORY;
        };
        Ending ending = state.isFinal() ? Ending.FINAL : state.accepting() ? Ending.ACCEPTING : Ending.NONE;
        Tone usual = shape == Shape.HISTORY || !state.children().isEmpty()
                ? Tone.FRAME
                : state.isFinal() ? Tone.ENDING : Tone.PLAIN;
        Node node = new Node(
                nextId(),
                parent,
                shape,
                Glyphs.visible(name),
                ending,
                marks.tone(name).orElse(usual),
                notes);
        nodes.add(node);
        byName.put(name, node);
        state.children().forEach(child -> declare(child, node));
    }

    private void enter(State state) {
        Nesting nesting = state.nesting();
        Node node = named(state.name());
        if (nesting.kind().isHistory()) {
            if (!nesting.initial().isEmpty()) {
                List<String> label = Captions.of("(default)", nesting.initialEffects());
                link(List.of(node), nesting.initial(), label.isEmpty() ? List.of("(default)") : label);
            }
        } else if (nesting.kind() == Nesting.Kind.PLAIN) {
            start(node, state.children(), nesting.initial(), nesting.initialEffects());
        }
    }

    private void start(@Nullable Node parent, List<State> children, List<Name> initial, List<Effect> effects) {
        List<Name> targets = !initial.isEmpty()
                ? initial
                : children.stream()
                        .filter(child -> !child.nesting().kind().isHistory())
                        .limit(1)
                        .map(State::name)
                        .toList();
        if (!targets.isEmpty()) {
            link(List.of(pseudo(parent, Shape.START, "")), targets, Captions.of("(start)", effects));
        }
    }

    private void connect(Transition transition) {
        List<Node> sources =
                transition.sources().stream().map(this::named).distinct().toList();
        if (sources.size() > MOST_SOURCES) {
            Node group = pseudo(null, Shape.GROUP, "any of these");
            sources.forEach(source -> arrows.add(new Arrow(source, group, List.of())));
            sources = List.of(group);
        }
        List<String> caption = Captions.of(transition);
        if (transition.targets().isEmpty()) {
            sources.forEach(source -> loop(source, caption));
        } else {
            link(sources, transition.targets(), caption);
        }
    }

    private void link(List<Node> sources, List<Name> targetNames, List<String> label) {
        List<Node> targets = targetNames.stream().map(this::named).distinct().toList();
        Node end = targets.size() == 1 ? targets.get(0) : fork(sources.get(0), targets);
        for (Node source : sources) {
            if (source.equals(end)) {
                loop(source, label);
            } else {
                arrows.add(new Arrow(source, end, label));
            }
        }
    }

    private void loop(Node node, List<String> label) {
        loops.computeIfAbsent(node, first -> new ArrayList<>()).addAll(label);
    }

    private Node fork(Node source, List<Node> targets) {
        Node home = source.parent;
        while (home != null
                && (home.shape == Shape.PARALLEL || !targets.stream().allMatch(home::holds))) {
            home = home.parent;
        }
        Node fork = pseudo(home, Shape.FORK, "");
        targets.forEach(target -> arrows.add(new Arrow(fork, target, List.of())));
        return fork;
    }

    private Node named(Name name) {
        String text = name.text();
        if (text.equals(Transition.ANY_STATE) && !byName.containsKey(text)) {
            byName.put(text, pseudo(null, Shape.GROUP, "any state"));
        }
        return requireNonNull(byName.get(text), text);
    }

    private Node pseudo(@Nullable Node parent, Shape shape, String name) {
        Node node = new Node(nextId(), parent, shape, name, Ending.NONE, Tone.FRAME, List.of());
        nodes.add(node);
        return node;
    }

    private String nextId() {
        return "s" + nodes.size();
    }
}
