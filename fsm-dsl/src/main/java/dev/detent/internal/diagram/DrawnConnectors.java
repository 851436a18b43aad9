package dev.detent.internal.diagram;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Removes the vertices that Detent draws only to carry arrows: a fork for several targets, a detour between a state and
 * one within it, and a box that stands for several sources.
 */
final class DrawnConnectors {
    /** The most arrows that Detent draws to one connector. */
    private static final int MAX_SOURCES = 8;

    private DrawnConnectors() {}

    static void remove(StateDiagram diagram, List<Vertex> vertices) {
        bypass(diagram, vertices, Vertex.Kind.CHOICE);
        bypass(diagram, vertices, Vertex.Kind.FORK);
        Function<Vertex, List<DiagramArrow>> outgoing = diagram.outgoing();
        Function<Vertex, List<DiagramArrow>> incoming = diagram.incoming();
        Set<DiagramArrow> removed = new HashSet<>();
        for (Vertex box :
                vertices.stream().filter(vertex -> !vertex.hasChildren()).toList()) {
            List<DiagramArrow> members = incoming.apply(box);
            if (box.description.equals(List.of("any state")) && members.isEmpty()) {
                box.kind = Vertex.Kind.ANY_STATE;
                box.name = "*";
            } else if (box.description.equals(List.of("any of these"))
                    && members.stream().allMatch(DiagramArrow::isUnlabelled)) {
                for (DiagramArrow shared : outgoing.apply(box)) {
                    members.forEach(member -> diagram.add(shared.copy()).source = member.source);
                    removed.add(shared);
                }
                removed.addAll(members);
                box.detach();
            }
        }
        diagram.arrows.removeIf(removed::contains);
        diagram.arrows.sort(Comparator.comparingInt(arrow -> arrow.place.line()));
    }

    /** Leads the arrows to each vertex of one kind straight to that vertex's targets. */
    private static void bypass(StateDiagram diagram, List<Vertex> vertices, Vertex.Kind kind) {
        Function<Vertex, List<DiagramArrow>> outgoing = diagram.outgoing();
        Function<Vertex, List<DiagramArrow>> incoming = diagram.incoming();
        Set<DiagramArrow> removed = new HashSet<>();
        for (Vertex connector : vertices.stream()
                .filter(vertex -> vertex.kind == kind && !vertex.hasChildren())
                .toList()) {
            List<DiagramArrow> arrows = outgoing.apply(connector);
            List<Vertex> targets = arrows.stream().map(DiagramArrow::target).toList();
            if (!arrows.isEmpty()
                    && (kind == Vertex.Kind.FORK || arrows.size() == 1)
                    && arrows.stream().allMatch(arrow -> arrow.isUnlabelled() && arrow.target().kind != kind)
                    && incoming.apply(connector).size() <= MAX_SOURCES) {
                incoming.apply(connector).forEach(arrow -> arrow.targets = targets);
                removed.addAll(arrows);
                connector.detach();
            }
        }
        diagram.arrows.removeIf(removed::contains);
    }
}
