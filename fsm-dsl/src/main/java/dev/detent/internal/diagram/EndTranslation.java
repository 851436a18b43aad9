package dev.detent.internal.diagram;

import static dev.detent.internal.diagnostic.MessageText.quote;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Replaces the arrows to {@code [*]}. The source of one that has no label becomes final, or accepting if it has another
 * way out. Any other such arrow leads to a final state of its own.
 */
final class EndTranslation {
    private final StateDiagram diagram;
    private final Function<Vertex, List<DiagramArrow>> outgoing;
    private final Map<Vertex, Boolean> hasWayOut = new HashMap<>();
    private final Set<DiagramArrow> removed = new HashSet<>();

    private EndTranslation(StateDiagram diagram) {
        this.diagram = diagram;
        outgoing = diagram.outgoing();
    }

    static void apply(StateDiagram diagram) {
        EndTranslation translation = new EndTranslation(diagram);
        Function<Vertex, List<DiagramArrow>> incoming = diagram.incoming();
        List<Vertex> vertices = new ArrayList<>(diagram.vertices());
        Set<Vertex> initial = vertices.stream()
                .flatMap(vertex -> vertex.initial.stream())
                .collect(Collectors.toCollection(HashSet::new));
        initial.addAll(diagram.root.initial);
        // Inner states come first, because the end of a state depends on whether the states within it can end.
        Collections.reverse(vertices);
        vertices.stream().filter(vertex -> vertex.kind == Vertex.Kind.FINAL).forEach(translation::checkFinal);
        for (Vertex end : vertices.stream()
                .filter(vertex -> vertex.kind == Vertex.Kind.END)
                .toList()) {
            List<DiagramArrow> arrows = incoming.apply(end);
            arrows.stream().filter(EndTranslation::onlyMarksAnEnd).forEach(translation::markEnd);
            end.kind = Vertex.Kind.FINAL;
            end.order = Integer.MAX_VALUE;
            if (translation.removed.containsAll(arrows) && !initial.contains(end)) {
                end.detach();
            }
        }
        diagram.arrows.removeIf(translation.removed::contains);
    }

    private void checkFinal(Vertex state) {
        if (!outgoing.apply(state).stream()
                        .allMatch(arrow -> arrow.target().kind == Vertex.Kind.END && onlyMarksAnEnd(arrow))
                || hasWork(state)) {
            diagram.remarks.add(
                    state.place,
                    quote(state.name) + " is accepting and not final, because it has a way out or work to wait for");
            state.kind = Vertex.Kind.STATE;
            state.accepting = true;
        }
    }

    private static boolean hasWork(Vertex state) {
        return state.task != null || !state.defer.isEmpty();
    }

    private static boolean onlyMarksAnEnd(DiagramArrow arrow) {
        Vertex scope = arrow.target().parent();
        return arrow.isUnlabelled()
                && arrow.description.isEmpty()
                && (arrow.source.isState() || arrow.source.kind == Vertex.Kind.FINAL)
                && (scope.isRoot() || scope.equals(arrow.source.parent()));
    }

    private void markEnd(DiagramArrow arrow) {
        Vertex state = arrow.source;
        boolean isLast = state.parent().equals(arrow.target().parent())
                && !hasWayOut.computeIfAbsent(
                        state,
                        first -> outgoing.apply(state).stream()
                                .anyMatch(other ->
                                        !other.isUnlabelled() || !other.target().equals(arrow.target())));
        if (isLast && (state.canComplete() || state.task != null)) {
            arrow.setTrigger(DiagramArrow.Trigger.DONE, "");
            return;
        }
        removed.add(arrow);
        if (isLast && !state.hasChildren() && !hasWork(state)) {
            state.kind = Vertex.Kind.FINAL;
        } else {
            state.accepting = true;
            if (!arrow.target().parent().isRoot()) {
                diagram.remarks.add(
                        arrow.place,
                        quote(state.name)
                                + " cannot be final, so it is accepting, and does not complete the state around it");
            }
        }
    }
}
