package dev.detent.internal.draw;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.draw.PictureNode.Ending;
import dev.detent.internal.draw.PictureNode.Shape;
import dev.detent.model.EffectModel;
import dev.detent.model.StateModel;
import dev.detent.model.TransitionModel;
import dev.detent.model.WorkflowModel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds the picture of a workflow's model. */
final class PictureBuilder {
    /**
     * The most sources of a transition that each get a labeled arrow. More sources share one label, because repeating
     * the label for each source would make the picture's size quadratic.
     */
    private static final int MAX_SOURCES = 8;

    private final StateFindings findings;
    private final List<PictureNode> nodes = new ArrayList<>();
    private final List<Arrow> arrows = new ArrayList<>();
    private final Map<String, PictureNode> byName = new HashMap<>();

    /**
     * The labels of each node's self-transitions. All the labels of a node go on one loop, because Mermaid shows only
     * the last of several loops.
     */
    private final Map<PictureNode, List<String>> loops = new LinkedHashMap<>();

    private PictureBuilder(StateFindings findings) {
        this.findings = findings;
    }

    static Picture build(WorkflowModel model, StateFindings findings) {
        PictureBuilder builder = new PictureBuilder(findings);
        model.states().forEach(state -> builder.declare(state, null));
        builder.start(null, model.initial(), List.of());
        model.allStates().forEach(builder::addInitialArrows);
        model.transitions().forEach(builder::addTransition);
        builder.loops.forEach((node, label) -> builder.arrows.add(new Arrow(node, node, label)));
        return new Picture(Glyphs.visible(model.name()), builder.nodes, builder.arrows);
    }

    private void declare(StateModel state, @Nullable PictureNode parent) {
        String name = state.name();
        List<String> notes = new ArrayList<>(Captions.of(state));
        findings.notes(name).forEach(note -> notes.addAll(Font.SMALL.wrap(note)));
        Shape shape = switch (state.kind()) {
            case LEAF, COMPOUND -> Shape.STATE;
            case PARALLEL -> Shape.PARALLEL;
            case SHALLOW_HISTORY, DEEP_HISTORY -> Shape.HISTORY;
        };
        Ending ending = state.isFinal() ? Ending.FINAL : state.isAccepting() ? Ending.ACCEPTING : Ending.NONE;
        NodeColors defaultColors = shape == Shape.HISTORY || !state.substates().isEmpty()
                ? NodeColors.FRAME
                : state.isFinal() ? NodeColors.ENDING : NodeColors.PLAIN;
        PictureNode node = new PictureNode(
                nextId(),
                parent,
                shape,
                Glyphs.visible(name),
                ending,
                findings.colors(name).orElse(defaultColors),
                notes);
        nodes.add(node);
        byName.put(name, node);
        state.substates().forEach(child -> declare(child, node));
    }

    private void addInitialArrows(StateModel state) {
        if (state.initial().isEmpty()) {
            return;
        }
        PictureNode node = named(state.name());
        if (node.shape == Shape.HISTORY) {
            List<String> label = Captions.of("(default)", state.initialEffects());
            addArrows(List.of(node), state.initial(), label.isEmpty() ? List.of("(default)") : label);
        } else {
            start(node, state.initial(), state.initialEffects());
        }
    }

    private void start(@Nullable PictureNode parent, List<String> initial, List<EffectModel> effects) {
        addArrows(List.of(addPseudostate(parent, Shape.START, "")), initial, Captions.of("(start)", effects));
    }

    private void addTransition(TransitionModel transition) {
        List<PictureNode> sources =
                transition.sources().stream().map(this::named).distinct().toList();
        if (sources.size() > MAX_SOURCES) {
            PictureNode group = addPseudostate(null, Shape.GROUP, "any of these");
            sources.forEach(source -> arrows.add(new Arrow(source, group, List.of())));
            sources = List.of(group);
        }
        List<String> caption = Captions.of(transition);
        if (transition.targets().isEmpty()) {
            sources.forEach(source -> loop(source, caption));
        } else {
            addArrows(sources, transition.targets(), caption);
        }
    }

    private void addArrows(List<PictureNode> sources, List<String> targetNames, List<String> label) {
        List<PictureNode> targets =
                targetNames.stream().map(this::named).distinct().toList();
        PictureNode end = targets.size() == 1 ? targets.get(0) : fork(sources.get(0), targets);
        for (PictureNode source : sources) {
            if (source.equals(end)) {
                loop(source, label);
            } else {
                arrows.add(new Arrow(source, end, label));
            }
        }
    }

    private void loop(PictureNode node, List<String> label) {
        loops.computeIfAbsent(node, first -> new ArrayList<>()).addAll(label);
    }

    private PictureNode fork(PictureNode source, List<PictureNode> targets) {
        PictureNode container = source.parent;
        while (container != null
                && (container.shape == Shape.PARALLEL || !targets.stream().allMatch(container::contains))) {
            container = container.parent;
        }
        PictureNode fork = addPseudostate(container, Shape.FORK, "");
        targets.forEach(target -> arrows.add(new Arrow(fork, target, List.of())));
        return fork;
    }

    private PictureNode named(String name) {
        if (name.equals(TransitionModel.ANY_STATE) && !byName.containsKey(name)) {
            byName.put(name, addPseudostate(null, Shape.GROUP, "any state"));
        }
        return requireNonNull(byName.get(name), name);
    }

    private PictureNode addPseudostate(@Nullable PictureNode parent, Shape shape, String name) {
        PictureNode node = new PictureNode(nextId(), parent, shape, name, Ending.NONE, NodeColors.FRAME, List.of());
        nodes.add(node);
        return node;
    }

    private String nextId() {
        return "s" + nodes.size();
    }
}
