package dev.detent.internal.diagram;

import static dev.detent.internal.diagnostic.MessageText.quote;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Makes the arrow from a history state its default, and replaces a history state that has nothing to remember. */
final class HistoryTranslation {
    private HistoryTranslation() {}

    static void apply(StateDiagram diagram) {
        replaceEmpty(diagram);
        Function<Vertex, List<DiagramArrow>> outgoing = diagram.outgoing();
        for (Vertex history :
                diagram.vertices().stream().filter(Vertex::isHistory).toList()) {
            setDefault(history, outgoing.apply(history), diagram.remarks);
            if (history.hasBehaviour()) {
                diagram.remarks.add(
                        history.place,
                        "what " + quote(history.name) + " does is left out, because a history state is never active");
                history.entry.clear();
                history.exit.clear();
                history.defer.clear();
                history.task = null;
            }
        }
        diagram.arrows.removeIf(arrow -> arrow.source.isHistory());
    }

    private static void replaceEmpty(StateDiagram diagram) {
        Map<Vertex, Boolean> hasStates = new HashMap<>();
        Map<Vertex, Vertex> replacements = new HashMap<>();
        for (Vertex history :
                diagram.vertices().stream().filter(Vertex::isHistory).toList()) {
            Vertex parent = history.parent();
            if (parent.isRoot()) {
                diagram.remarks.add(
                        history.place,
                        "a history state at the top level has nothing to remember, so it is an ordinary state");
                history.kind = Vertex.Kind.CHOICE;
            } else if (!hasStates.computeIfAbsent(
                    parent,
                    first -> parent.children().stream()
                            .anyMatch(child -> !child.isHistory()
                                    && child.kind != Vertex.Kind.START
                                    && child.kind != Vertex.Kind.END))) {
                diagram.remarks.add(
                        history.place,
                        quote(parent.name) + " has no states to remember, so its history is the state itself");
                replacements.put(history, parent);
                history.detach();
            }
        }
        for (DiagramArrow arrow : diagram.arrows) {
            arrow.source = replacements.getOrDefault(arrow.source, arrow.source);
            arrow.targets = arrow.targets.stream()
                    .map(target -> replacements.getOrDefault(target, target))
                    .toList();
        }
    }

    private static void setDefault(Vertex history, List<DiagramArrow> arrows, Remarks remarks) {
        List<Vertex> targets = new ArrayList<>();
        for (DiagramArrow arrow : arrows) {
            boolean isWithin = arrow.targets.stream()
                    .allMatch(target -> history.parent().childAround(target) != null
                            && !(target.isHistory() && target.parent().equals(history.parent()))
                            && target.kind != Vertex.Kind.START);
            if (!targets.isEmpty() || !isWithin) {
                remarks.add(
                        arrow.place,
                        "this arrow is left out, because a history state has one default, which is within its parent");
                continue;
            }
            targets.addAll(arrow.targets);
            if (!arrow.isUnlabelled()) {
                remarks.add(arrow.place, "the label is left out, because the default of a history state has none");
            }
        }
        history.initial = targets;
    }
}
