package dev.detent.internal.diagram;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes each arrow with the same source and trigger as another one possible. Java is asked to choose between
 * arrows that nothing tells apart, which leaves at most one without a guard, and that one is tried last.
 */
final class CompetingArrows {
    private record Competition(Vertex source, DiagramArrow.Trigger trigger, String triggerText) {
        static Competition of(DiagramArrow arrow) {
            return new Competition(arrow.source, arrow.trigger, arrow.triggerText);
        }
    }

    private CompetingArrows() {}

    static void resolve(StateDiagram diagram, JavaGuards guards) {
        Map<List<Object>, DiagramArrow> seen = new HashMap<>();
        Map<Competition, List<DiagramArrow>> competitions = new LinkedHashMap<>();
        List<DiagramArrow> distinct = new ArrayList<>();
        for (DiagramArrow arrow : diagram.arrows) {
            List<String> effects = arrow.effects.stream()
                    .map(effect -> effect.kind() + effect.name().text())
                    .toList();
            DiagramArrow same = seen.putIfAbsent(
                    List.of(Competition.of(arrow), condition(arrow, guards), effects, arrow.targets, arrow.isLocal),
                    arrow);
            if (same == null) {
                competitions
                        .computeIfAbsent(Competition.of(arrow), first -> new ArrayList<>())
                        .add(arrow);
                distinct.add(arrow);
            } else {
                same.description.addAll(arrow.description);
                diagram.remarks.add(arrow.place, "this arrow repeats an earlier one, and is left out");
            }
        }
        competitions.values().forEach(arrows -> tellApart(arrows, guards, diagram.remarks));
        diagram.arrows.clear();
        for (DiagramArrow arrow : distinct) {
            List<DiagramArrow> competing = requireNonNull(competitions.get(Competition.of(arrow)));
            if (arrow.isGuarded()) {
                diagram.arrows.add(arrow);
            }
            if (arrow.equals(competing.get(competing.size() - 1))) {
                competing.stream().filter(other -> !other.isGuarded()).forEach(diagram.arrows::add);
            }
        }
    }

    private static List<Object> condition(DiagramArrow arrow, JavaGuards guards) {
        return List.of(guards.expressions(arrow), arrow.awaited);
    }

    private static void tellApart(List<DiagramArrow> arrows, JavaGuards guards, Remarks remarks) {
        Map<List<Object>, DiagramArrow> latest = new HashMap<>();
        for (DiagramArrow arrow : arrows) {
            DiagramArrow earlier = latest.put(condition(arrow, guards), arrow);
            if (earlier != null) {
                String guard = guards.newName("goes to " + earlier.target().name);
                earlier.guards.add(new DiagramArrow.Guard(guard, false));
                remarks.add(
                        earlier.place,
                        "nothing tells this arrow from the one on line " + arrow.place.line()
                                + ", so it has the Java guard " + guard + "()");
            }
        }
    }
}
