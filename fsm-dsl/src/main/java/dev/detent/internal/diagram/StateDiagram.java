package dev.detent.internal.diagram;

import dev.detent.Limit;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.input.ReadingBudget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The model that every reader builds, and that the passes of {@link DiagramTranslator} then change in place.
 *
 * <p>A reader puts the contents of the root and of each composite state into one or more regions.
 */
final class StateDiagram {
    /** The cost of a vertex or an arrow in the reading budget. Each takes the memory of this many YAML values. */
    static final int PARTS_PER_ITEM = 8;

    private static final int CHARS_PER_PART = 16;

    /** The deepest nesting of states that YAML can have, as each state takes two of its levels. */
    private static final int MAX_DEPTH = ReadingBudget.MAX_DEPTH / 2 - 5;

    /** Thrown to stop an import after an exceeded limit has been reported. */
    static final class DiagramTooLargeException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        DiagramTooLargeException() {
            super(null, null, false, false);
        }
    }

    final Vertex root;
    final List<DiagramArrow> arrows = new ArrayList<>();
    final Remarks remarks;
    final Findings findings;
    final ReadingBudget budget;

    /** Whether the arrows have the meaning that UML gives them, so that one without a trigger is taken by itself. */
    boolean isUml;

    private int vertexCount;
    private long work;

    StateDiagram(String name, SourceSpan place, ReadingBudget budget, Remarks remarks, Findings findings) {
        root = new Vertex(Vertex.Kind.STATE, name, place, 0);
        this.budget = budget;
        this.remarks = remarks;
        this.findings = findings;
    }

    /** Adds a vertex whose name is made up. */
    Vertex add(Vertex.Kind kind, String name, Vertex parent, SourceSpan place) {
        budget.spend(PARTS_PER_ITEM, place);
        spendOn(name, place);
        Vertex vertex = new Vertex(kind, name, place, ++vertexCount);
        vertex.moveTo(parent);
        return vertex;
    }

    DiagramArrow connect(Vertex source, Vertex target, SourceSpan place) {
        return add(new DiagramArrow(source, List.of(target), place));
    }

    DiagramArrow add(DiagramArrow arrow) {
        budget.spend(PARTS_PER_ITEM, arrow.place);
        spendOn(arrow.source.name, arrow.place);
        arrow.targets.forEach(target -> spendOn(target.name, arrow.place));
        arrow.effects.forEach(effect -> spendOn(effect.name().text(), arrow.place));
        arrow.guards.forEach(guard -> spendOn(guard.text(), arrow.place));
        arrows.add(arrow);
        return arrow;
    }

    /** Charges the reading budget for a text that the workflow may have more often than the diagram, and returns it. */
    String spendOn(String text, SourceSpan place) {
        budget.spend(text.length() / CHARS_PER_PART, place);
        return text;
    }

    /** Returns every vertex but the root, each before those within it. */
    List<Vertex> vertices() {
        List<Vertex> all = new ArrayList<>(root.children());
        for (int i = 0; i < all.size(); i++) {
            all.addAll(all.get(i).children());
        }
        return all;
    }

    /** Returns the arrows that now leave each vertex. The result does not follow later changes. */
    Function<Vertex, List<DiagramArrow>> outgoing() {
        return arrowsBy(arrow -> List.of(arrow.source));
    }

    /** Returns the arrows that now lead to each vertex. The result does not follow later changes. */
    Function<Vertex, List<DiagramArrow>> incoming() {
        return arrowsBy(arrow -> arrow.targets);
    }

    private Function<Vertex, List<DiagramArrow>> arrowsBy(Function<DiagramArrow, List<Vertex>> ends) {
        Map<Vertex, List<DiagramArrow>> index = new HashMap<>();
        for (DiagramArrow arrow : arrows) {
            ends.apply(arrow)
                    .forEach(end -> index.computeIfAbsent(end, first -> new ArrayList<>())
                            .add(arrow));
        }
        return vertex -> index.getOrDefault(vertex, List.of());
    }

    /** Stops the import if a vertex lies too deep. The time that this takes is bounded by the limit. */
    void checkDepth(Vertex vertex) {
        int limit = budget.limits().get(Limit.NESTING);
        int depth = 0;
        for (Vertex at = vertex; !at.isRoot(); at = at.parent()) {
            depth += at.kind == Vertex.Kind.REGION ? 0 : 1;
            if (depth > limit) {
                budget.limits().report(Limit.NESTING, vertex.place, "states are nested more than %,d deep", findings);
                throw new DiagramTooLargeException();
            }
            if (depth > MAX_DEPTH) {
                findings.add(
                        DiagnosticCode.TOO_LARGE,
                        vertex.place,
                        "states are nested more than " + MAX_DEPTH + " deep",
                        "no setting raises this limit: nest them less deeply");
                throw new DiagramTooLargeException();
            }
        }
    }

    /** Counts the steps of a search that is not linear in the diagram, and stops the import if they are too many. */
    void chargeWork(int steps, SourceSpan place) {
        work += steps;
        if (work > budget.limits().get(Limit.WORK)) {
            budget.limits().report(Limit.WORK, place, "translating the forks and joins takes over %,d steps", findings);
            throw new DiagramTooLargeException();
        }
    }
}
