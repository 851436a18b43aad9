package dev.detent.internal.diagram;

import static dev.detent.internal.diagnostic.MessageText.quote;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Makes the arrow from a start the initial state of its parent. A start that decides or acts becomes a state. */
final class StartTranslation {
    private final StateDiagram diagram;
    private final Function<Vertex, List<DiagramArrow>> outgoing;
    private final Function<Vertex, List<DiagramArrow>> incoming;
    private final Set<Vertex> removed = new HashSet<>();

    private StartTranslation(StateDiagram diagram) {
        this.diagram = diagram;
        outgoing = diagram.outgoing();
        incoming = diagram.incoming();
    }

    static void apply(StateDiagram diagram) {
        StartTranslation translation = new StartTranslation(diagram);
        translation.translate(diagram.root);
        diagram.vertices().stream().filter(Vertex::hasChildren).forEach(translation::translate);
        diagram.arrows.removeIf(arrow -> translation.removed.contains(arrow.source));
        if (diagram.isUml) {
            diagram.arrows.stream().filter(arrow -> arrow.isLocal).forEach(translation::restartTarget);
        }
    }

    /** A local transition of UML to a state that is active does not leave that state, and leads to its start. */
    private void restartTarget(DiagramArrow arrow) {
        Vertex target = arrow.target();
        if ((target.contains(arrow.source) ? target : arrow.source).kind == Vertex.Kind.PARALLEL) {
            diagram.remarks.add(arrow.place, "this local transition leaves its parallel state, and enters it again");
        } else if (target.contains(arrow.source)) {
            arrow.targets = target.initial;
        }
        arrow.isLocal = arrow.source.childAround(arrow.target()) != null;
    }

    private void translate(Vertex state) {
        List<Vertex> starts = state.children(Vertex.Kind.START);
        List<DiagramArrow> arrows =
                starts.stream().flatMap(start -> outgoing.apply(start).stream()).toList();
        List<DiagramArrow> toStarts =
                starts.stream().flatMap(start -> incoming.apply(start).stream()).toList();
        starts.forEach(Vertex::detach);
        List<Vertex> targets = arrows.stream()
                .flatMap(arrow -> arrow.targets.stream())
                .distinct()
                .toList();
        if (arrows.isEmpty() && toStarts.isEmpty()) {
            startInFirstChild(state);
        } else if (toStarts.isEmpty()
                && starts.stream().noneMatch(Vertex::hasBehaviour)
                && isPlainStart(state, arrows, targets)) {
            arrows.stream()
                    .filter(arrow -> !arrow.triggerText.isEmpty())
                    .forEach(arrow -> diagram.remarks.add(
                            arrow.place,
                            "the label " + quote(arrow.triggerText)
                                    + " is left out, because a start waits for no event"));
            starts.stream()
                    .filter(start -> !start.description.isEmpty())
                    .forEach(start -> diagram.remarks.add(
                            start.place, "the start " + quote(start.name) + " is no state, so its text is left out"));
            state.initial = targets;
            removed.addAll(starts);
        } else {
            Vertex start = starts.get(0);
            start.moveTo(state);
            state.initial = List.of(start);
            arrows.forEach(arrow -> arrow.source = start);
            toStarts.forEach(arrow -> arrow.targets = List.of(start));
            keepAsState(start, arrows, targets);
        }
    }

    private static boolean isPlainStart(Vertex state, List<DiagramArrow> arrows, List<Vertex> targets) {
        return arrows.stream().allMatch(arrow -> arrow.guards.isEmpty() && arrow.effects.isEmpty())
                && targets.stream()
                        .allMatch(target -> state.childAround(target) != null && target.kind != Vertex.Kind.START)
                && Vertex.areOrthogonal(targets);
    }

    private void keepAsState(Vertex start, List<DiagramArrow> arrows, List<Vertex> targets) {
        boolean waits = targets.size() > 1 && arrows.stream().allMatch(arrow -> arrow.guards.isEmpty());
        start.kind = waits ? Vertex.Kind.STATE : Vertex.Kind.CHOICE;
        if (targets.size() > 1) {
            diagram.remarks.add(start.place, "the start has several arrows, so it became a state of its own");
        } else {
            arrows.forEach(arrow -> arrow.dropTrigger("a start waits for no event", diagram.remarks));
        }
    }

    private void startInFirstChild(Vertex state) {
        List<Vertex> children =
                state.children().stream().filter(child -> !child.isHistory()).toList();
        if (state.kind != Vertex.Kind.PARALLEL && state.initial.isEmpty() && !children.isEmpty()) {
            Vertex first = children.stream().filter(Vertex::isState).findFirst().orElse(children.get(0));
            state.initial = List.of(first);
            if (children.size() > 1) {
                diagram.remarks.add(
                        state.place,
                        (state.isRoot() ? "the diagram" : quote(state.name)) + " has no start, so it starts in "
                                + quote(first.name));
            }
        }
    }
}
