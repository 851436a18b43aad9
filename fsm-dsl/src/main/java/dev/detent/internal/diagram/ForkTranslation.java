package dev.detent.internal.diagram;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Makes the arrows from a fork one transition with several targets. If the diagram has not drawn those targets in
 * regions, the branches that they begin become the regions of a new parallel state.
 */
final class ForkTranslation {
    private final StateDiagram diagram;
    private final Set<DiagramArrow> merged = new HashSet<>();
    private final Function<Vertex, List<DiagramArrow>> outgoing;
    private final Function<Vertex, List<DiagramArrow>> incoming;

    private ForkTranslation(StateDiagram diagram) {
        this.diagram = diagram;
        outgoing = diagram.outgoing();
        incoming = diagram.incoming();
    }

    static void apply(StateDiagram diagram) {
        ForkTranslation translation = new ForkTranslation(diagram);
        for (Vertex bar : diagram.vertices()) {
            List<DiagramArrow> arrows = translation.outgoing.apply(bar);
            // People draw the same bar to join and to fork again.
            boolean forks = bar.kind == Vertex.Kind.FORK
                    || (bar.kind == Vertex.Kind.JOIN && arrows.stream().allMatch(DiagramArrow::isUnlabelled));
            if (forks && arrows.size() > 1) {
                translation.translate(bar, arrows);
            }
        }
        diagram.arrows.removeIf(translation.merged::contains);
        diagram.vertices().forEach(diagram::checkDepth);
    }

    private void translate(Vertex fork, List<DiagramArrow> arrows) {
        List<Vertex> all = arrows.stream()
                .flatMap(arrow -> arrow.targets.stream())
                .distinct()
                .toList();
        // A branch that leads straight to a join or to the end has nothing to wait for.
        List<Vertex> withStates = all.stream()
                .filter(target -> target.kind != Vertex.Kind.JOIN && target.kind != Vertex.Kind.END)
                .toList();
        List<Vertex> targets = withStates.isEmpty() ? all.subList(0, 1) : withStates;
        if (arrows.stream().anyMatch(arrow -> !arrow.guards.isEmpty())
                || !(Vertex.areOrthogonal(targets) || addRegions(fork, targets))) {
            diagram.remarks.add(
                    fork.place,
                    "the fork " + quote(fork.name) + " takes only one of its arrows, because they have guards"
                            + " or their targets cannot be in different regions");
            return;
        }
        DiagramArrow first = arrows.get(0);
        for (DiagramArrow arrow : arrows) {
            arrow.dropTrigger("the arrows of a fork are all taken at once", diagram.remarks);
            if (!arrow.equals(first)) {
                first.effects.addAll(arrow.effects);
                first.description.addAll(arrow.description);
                merged.add(arrow);
            }
        }
        first.targets = targets;
        Vertex parallel = Vertex.around(targets);
        if (targets.size() > 1 && parallel.contains(fork) && canLeave(incoming.apply(fork))) {
            fork.moveTo(parallel.parent());
        }
    }

    /** Returns whether a bar can move out of its parallel state, which it cannot if it is needed to start a region. */
    static boolean canLeave(List<DiagramArrow> incoming) {
        return incoming.stream()
                .allMatch(arrow -> arrow.source.isState()
                        || arrow.source.kind == Vertex.Kind.CHOICE
                        || arrow.source.kind == Vertex.Kind.FINAL);
    }

    /** Moves each target, with the rest of its branch, into a region, and returns whether that was possible. */
    private boolean addRegions(Vertex fork, List<Vertex> targets) {
        Vertex scope = Vertex.around(targets);
        if (targets.contains(scope) || scope.kind == Vertex.Kind.PARALLEL) {
            return false;
        }
        Set<Vertex> heads = scope.byChild(targets).keySet();
        if (heads.size() < targets.size()
                || heads.stream()
                        .anyMatch(head -> head.contains(fork) || head.isHistory() || head.kind == Vertex.Kind.START)) {
            return false;
        }
        List<Set<Vertex>> branches =
                heads.stream().map(head -> branch(head, heads, scope, fork)).toList();
        Vertex parallel = diagram.add(Vertex.Kind.PARALLEL, fork.name + ".Branches", scope, fork.place);
        parallel.order = heads.iterator().next().order;
        for (Set<Vertex> branch : branches) {
            Vertex head = branch.iterator().next();
            Vertex region = diagram.add(Vertex.Kind.STATE, head.name + ".Branch", parallel, head.place);
            region.initial = List.of(head);
            branch.forEach(state -> state.moveTo(region));
        }
        diagram.checkDepth(parallel);
        diagram.remarks.add(
                fork.place,
                "the branches of the fork " + quote(fork.name) + " became the regions of a new parallel state");
        return true;
    }

    /**
     * Returns a head, followed by the children of the scope that can be entered only by way of it. If the branch leads
     * to a join, the states from which it no longer can are left out.
     */
    private Set<Vertex> branch(Vertex head, Set<Vertex> heads, Vertex scope, Vertex fork) {
        Predicate<Vertex> mayFollow = vertex -> !heads.contains(vertex)
                && !vertex.contains(fork)
                && !vertex.isHistory()
                && vertex.kind != Vertex.Kind.END;
        Set<Vertex> branch =
                closure(List.of(head), vertex -> neighbours(vertex, scope, true).filter(mayFollow));
        List<Vertex> shared = branch.stream()
                .filter(vertex -> !vertex.equals(head)
                        && !neighbours(vertex, scope, false).allMatch(branch::contains))
                .toList();
        branch.removeAll(
                closure(shared, vertex -> neighbours(vertex, scope, true).filter(mayFollow)));
        List<Vertex> last = branch.stream()
                .filter(vertex -> neighbours(vertex, scope, true)
                        .anyMatch(next -> !branch.contains(next)
                                && (next.kind == Vertex.Kind.JOIN || next.kind == Vertex.Kind.FORK)))
                .toList();
        if (!last.isEmpty()) {
            Set<Vertex> onTheWay =
                    closure(last, vertex -> neighbours(vertex, scope, false).filter(branch::contains));
            branch.removeIf(vertex -> !vertex.equals(head) && !onTheWay.contains(vertex));
        }
        return branch;
    }

    private static Set<Vertex> closure(List<Vertex> starts, Function<Vertex, Stream<Vertex>> next) {
        Set<Vertex> found = new LinkedHashSet<>(starts);
        Deque<Vertex> pending = new ArrayDeque<>(starts);
        while (!pending.isEmpty()) {
            next.apply(pending.remove()).filter(found::add).forEach(pending::add);
        }
        return found;
    }

    /**
     * Returns the children of the scope that arrows link to a child or to its contents. Going back, an arrow from
     * outside the scope gives its own source.
     */
    private Stream<Vertex> neighbours(Vertex child, Vertex scope, boolean forward) {
        List<Vertex> ends = new ArrayList<>();
        for (Vertex inner : closure(List.of(child), vertex -> vertex.children().stream())) {
            List<DiagramArrow> arrows = (forward ? outgoing : incoming).apply(inner);
            diagram.chargeWork(10 * (1 + arrows.size()), child.place);
            for (DiagramArrow arrow : arrows) {
                for (Vertex end : forward ? arrow.targets : List.of(arrow.source)) {
                    Vertex around = scope.childAround(end);
                    if (around != null || !forward) {
                        ends.add(requireNonNullElse(around, end));
                    }
                }
            }
        }
        return ends.stream();
    }
}
