package dev.detent.internal.diagram;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes a join wait for its regions. Each arrow to the join ends in its own region, and one transition of the parallel
 * state leads to the join once every such region has arrived.
 */
final class JoinTranslation {
    private final StateDiagram diagram;
    private final Set<DiagramArrow> replaced = new HashSet<>();

    /** The transition to each join, under the arrow after which it is to be written. */
    private final Map<DiagramArrow, DiagramArrow> joining = new HashMap<>();

    private JoinTranslation(StateDiagram diagram) {
        this.diagram = diagram;
    }

    static void apply(StateDiagram diagram) {
        JoinTranslation translation = new JoinTranslation(diagram);
        Function<Vertex, List<DiagramArrow>> incoming = diagram.incoming();
        for (Vertex bar : diagram.vertices()) {
            if (bar.kind == Vertex.Kind.JOIN || bar.kind == Vertex.Kind.FORK) {
                translation.translate(bar, incoming.apply(bar));
            }
        }
        List<DiagramArrow> written = List.copyOf(diagram.arrows);
        diagram.arrows.clear();
        for (DiagramArrow arrow : written) {
            if (!translation.replaced.contains(arrow)) {
                diagram.arrows.add(arrow);
            }
            Optional.ofNullable(translation.joining.get(arrow)).ifPresent(diagram.arrows::add);
        }
    }

    private void translate(Vertex join, List<DiagramArrow> all) {
        List<DiagramArrow> incoming =
                all.stream().filter(arrow -> arrow.targets.size() == 1).toList();
        Vertex parallel = joinedState(incoming);
        if (parallel == null) {
            if (join.kind == Vertex.Kind.JOIN
                    && incoming.stream().map(arrow -> arrow.source).distinct().count() > 1) {
                diagram.remarks.add(
                        join.place,
                        "the join " + quote(join.name)
                                + " does not wait for all its arrows, because they do not come from different regions");
            }
            return;
        }
        if (parallel.contains(join) && ForkTranslation.canLeave(all)) {
            join.moveTo(parallel.parent());
        }
        List<DiagramArrow> arrows = incoming.stream()
                .filter(arrow -> isInRegion(arrow.source, parallel))
                .toList();
        DiagramArrow joined = new DiagramArrow(parallel, List.of(join), arrows.get(arrows.size() - 1).place);
        Map<Vertex, Vertex> arrivals = new LinkedHashMap<>();
        Set<Vertex> awaited = new LinkedHashSet<>();
        for (DiagramArrow arrow : arrows) {
            if (diagram.isUml && arrow.isUnlabelled() && hasNothingToFinish(arrow.source)) {
                awaited.add(arrow.source);
                replaced.add(arrow);
            } else {
                Vertex arrival = arrivals.computeIfAbsent(
                        regionOf(arrow.source),
                        region -> diagram.add(Vertex.Kind.STATE, region.name + ".Done", region, arrow.place));
                if (!diagram.isUml && arrow.trigger == DiagramArrow.Trigger.NONE && arrow.source.isState()) {
                    arrow.setTrigger(DiagramArrow.Trigger.EVENT, arrow.defaultEvent());
                }
                arrow.targets = List.of(arrival);
                awaited.add(arrival);
            }
        }
        if (awaited.size() == arrivals.size() && isCompletedOnlyBy(parallel, arrivals.keySet())) {
            awaited.forEach(arrival -> arrival.kind = Vertex.Kind.FINAL);
            joined.setTrigger(DiagramArrow.Trigger.DONE, "");
        } else {
            joined.setTrigger(DiagramArrow.Trigger.ALWAYS, "");
            joined.awaited = List.copyOf(awaited);
        }
        joining.put(arrows.get(arrows.size() - 1), joined);
    }

    /** Returns the outermost parallel state that has the sources of arrows in more than one of its regions. */
    private static @Nullable Vertex joinedState(List<DiagramArrow> arrows) {
        Map<Vertex, Vertex> firstRegion = new HashMap<>();
        Vertex outermost = null;
        for (DiagramArrow arrow : arrows) {
            for (Vertex at = arrow.source.parent(); !at.isRoot(); at = at.parent()) {
                Vertex parent = at.parent();
                Vertex other = parent.kind == Vertex.Kind.PARALLEL ? firstRegion.putIfAbsent(parent, at) : null;
                if (other != null && !other.equals(at) && (outermost == null || parent.contains(outermost))) {
                    outermost = parent;
                }
            }
        }
        return outermost;
    }

    private static boolean isInRegion(Vertex source, Vertex parallel) {
        return parallel.childAround(source.parent()) != null;
    }

    /** Returns whether a state has no work that its arrow to the join must wait for. */
    private static boolean hasNothingToFinish(Vertex source) {
        return source.kind == Vertex.Kind.FINAL || (source.isState() && source.task == null && !source.canComplete());
    }

    private static Vertex regionOf(Vertex source) {
        Vertex region = source.parent();
        while (!region.isRoot() && region.parent().kind != Vertex.Kind.PARALLEL) {
            region = region.parent();
        }
        return region;
    }

    private boolean isCompletedOnlyBy(Vertex parallel, Set<Vertex> regions) {
        diagram.chargeWork(
                parallel.childCount()
                        + regions.stream().mapToInt(Vertex::childCount).sum(),
                parallel.place);
        return regions.equals(parallel.children().stream()
                        .filter(child -> !child.isHistory())
                        .collect(toSet()))
                && regions.stream()
                        .allMatch(region -> !region.canComplete()
                                && region.children(Vertex.Kind.END).isEmpty());
    }
}
