package dev.detent.internal.diagram;

import static dev.detent.internal.diagnostic.MessageText.quote;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Leads arrows past the entry points that follow a fork, and past the exit points that lead to a join. A fork has to
 * enter its regions in one transition, and a join has to wait in them, so neither can pass through a state outside.
 */
final class ConnectionPoints {
    private ConnectionPoints() {}

    static void bypassAtForksAndJoins(StateDiagram diagram) {
        Function<Vertex, List<DiagramArrow>> outgoing = diagram.outgoing();
        Function<Vertex, List<DiagramArrow>> incoming = diagram.incoming();
        Set<DiagramArrow> removed = new HashSet<>();
        for (Vertex point : diagram.vertices()) {
            List<DiagramArrow> onward = outgoing.apply(point);
            List<DiagramArrow> arriving = incoming.apply(point);
            if (onward.size() == 1
                    && onward.get(0).isUnlabelled()
                    && !arriving.isEmpty()
                    && !point.hasChildren()
                    && !point.hasBehaviour()
                    && isBesideABar(point, arriving, onward.get(0))) {
                arriving.forEach(arrow -> arrow.targets = onward.get(0).targets);
                removed.addAll(onward);
                point.detach();
                diagram.remarks.add(
                        point.place, quote(point.name) + " is left out, and the arrows to it lead straight on");
            }
        }
        diagram.arrows.removeIf(removed::contains);
    }

    private static boolean isBesideABar(Vertex point, List<DiagramArrow> arriving, DiagramArrow onward) {
        return point.kind == Vertex.Kind.EXIT_POINT
                ? onward.target().kind == Vertex.Kind.JOIN
                : point.kind == Vertex.Kind.ENTRY_POINT
                        && onward.target().isState()
                        && arriving.stream().allMatch(arrow -> arrow.source.kind == Vertex.Kind.FORK);
    }
}
