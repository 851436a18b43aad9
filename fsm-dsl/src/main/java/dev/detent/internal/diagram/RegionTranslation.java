package dev.detent.internal.diagram;

import static dev.detent.internal.diagnostic.MessageText.quote;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Replaces regions. The contents of a state's only region become its children, and several regions become the
 * children of a parallel state. Entry and exit points become states that are left at once.
 */
final class RegionTranslation {
    private final StateDiagram diagram;
    private final Function<Vertex, List<DiagramArrow>> outgoing;
    private final Function<Vertex, List<DiagramArrow>> incoming;
    private final Set<Vertex> removedStarts = new HashSet<>();

    private RegionTranslation(StateDiagram diagram) {
        this.diagram = diagram;
        outgoing = diagram.outgoing();
        incoming = diagram.incoming();
    }

    static void apply(StateDiagram diagram) {
        RegionTranslation translation = new RegionTranslation(diagram);
        List<Vertex> vertices = diagram.vertices();
        vertices.stream()
                .filter(vertex -> vertex.kind == Vertex.Kind.REGION && !vertex.hasChildren())
                .forEach(Vertex::detach);
        for (Vertex vertex : vertices) {
            if (vertex.hasChildren() && !vertex.isState() && vertex.kind != Vertex.Kind.REGION) {
                diagram.remarks.add(
                        vertex.place, quote(vertex.name) + " is an ordinary state, because it contains others");
                vertex.kind = Vertex.Kind.STATE;
            }
        }
        translation.replaceRegions(diagram.root);
        vertices.stream().filter(vertex -> vertex.kind != Vertex.Kind.REGION).forEach(translation::replaceRegions);
        vertices.stream()
                .filter(vertex -> vertex.kind == Vertex.Kind.ENTRY_POINT || vertex.kind == Vertex.Kind.EXIT_POINT)
                .forEach(translation::replacePoint);
        vertices.stream()
                .filter(vertex -> vertex.kind == Vertex.Kind.REGION)
                .forEach(region -> region.kind = Vertex.Kind.STATE);
        diagram.arrows.removeIf(arrow -> translation.removedStarts.contains(arrow.source));
    }

    private void replaceRegions(Vertex state) {
        List<Vertex> regions = state.children(Vertex.Kind.REGION);
        if (regions.size() == 1) {
            regions.get(0).children().forEach(child -> child.moveTo(state));
            regions.get(0).detach();
        } else if (regions.size() > 1) {
            Vertex parallel = state.isRoot() ? diagram.add(Vertex.Kind.PARALLEL, "Active", state, state.place) : state;
            parallel.kind = Vertex.Kind.PARALLEL;
            parallel.order = state.isRoot() ? 0 : parallel.order;
            for (int i = 0; i < regions.size(); i++) {
                addRegion(regions.get(i), i + 1, parallel);
            }
        }
    }

    /** A region that has just one state, which no arrow leaves or enters, needs no state around that one. */
    private void addRegion(Vertex region, int number, Vertex parallel) {
        List<Vertex> starts = region.children(Vertex.Kind.START);
        List<Vertex> others = region.children().stream()
                .filter(child -> child.kind != Vertex.Kind.START)
                .toList();
        Vertex only = others.size() == 1 && !region.isNamedBySource && starts.size() < 2 ? others.get(0) : null;
        List<DiagramArrow> fromStart = starts.isEmpty() ? List.of() : outgoing.apply(starts.get(0));
        if (only != null
                && only.isState()
                && outgoing.apply(only).isEmpty()
                && incoming.apply(only).equals(fromStart)
                && fromStart.stream().allMatch(DiagramArrow::isUnlabelled)
                && starts.stream().allMatch(start -> incoming.apply(start).isEmpty())) {
            only.order = region.order;
            only.moveTo(parallel);
            region.detach();
            removedStarts.addAll(starts);
        } else {
            region.name = region.isNamedBySource
                    ? region.name
                    : diagram.spendOn(parallel.name + ".Region" + number, region.place);
            region.moveTo(parallel);
        }
    }

    /** An exit point lies outside its state, so that the state has been left when the point's arrows are taken. */
    private void replacePoint(Vertex point) {
        Vertex owner = point.enclosingState();
        boolean isExit = point.kind == Vertex.Kind.EXIT_POINT;
        if (outgoing.apply(point).isEmpty() && incoming.apply(point).isEmpty()) {
            diagram.remarks.add(point.place, quote(point.name) + " is left out, because it has no arrows");
            point.detach();
            return;
        }
        if (!owner.isRoot() && (isExit || owner.kind == Vertex.Kind.PARALLEL)) {
            point.moveTo(owner.parent());
        }
        boolean forks = !isExit && owner.kind == Vertex.Kind.PARALLEL;
        point.kind = forks
                ? Vertex.Kind.FORK
                : outgoing.apply(point).isEmpty() && owner.isRoot() ? Vertex.Kind.FINAL : Vertex.Kind.CHOICE;
        // An entry point is not where its state starts, so it comes after the state's other children.
        point.order = isExit ? point.order : Integer.MAX_VALUE;
    }
}
