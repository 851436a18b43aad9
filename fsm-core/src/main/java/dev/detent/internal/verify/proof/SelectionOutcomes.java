package dev.detent.internal.verify.proof;

import dev.detent.internal.expr.Expr;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Row;
import dev.detent.internal.verify.search.ChoiceEnumerator;
import dev.detent.internal.verify.search.FieldUsage;
import dev.detent.internal.verify.search.LookaheadPhase;
import dev.detent.internal.verify.search.ValuePartition;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * What the guards of one row and trigger can select, for any data.
 *
 * @param edges the edges that can be selected, with an empty value if it can happen that none is
 * @param isFree whether the caller or Java can have each of those outcomes, whatever the data is
 * @param mayFail whether a guard can fail its step
 */
record SelectionOutcomes(List<Optional<Edge>> edges, boolean isFree, boolean mayFail) {
    private static final int MAX_CASES = 256;

    /**
     * Returns the outcomes of edges whose guards cannot fail and cover every case, and among which the data chooses.
     */
    static SelectionOutcomes anyOf(List<Edge> edges) {
        return new SelectionOutcomes(
                edges.isEmpty() ? List.of(Optional.empty()) : Lists.map(edges, Optional::of), false, false);
    }

    static SelectionOutcomes of(Row row, int trigger, FieldUsage uses, ValuePartition samples) {
        List<Edge> all = row.edgesOn(trigger);
        if (all.isEmpty() || !all.get(0).label().isGuarded()) {
            return new SelectionOutcomes(List.of(all.stream().findFirst()), true, false);
        }
        ChoiceEnumerator cases = new ChoiceEnumerator(MAX_CASES);
        Set<Optional<Edge>> found = new LinkedHashSet<>();
        Set<String> assumed = new HashSet<>();
        AtomicBoolean fails = new AtomicBoolean();
        cases.forEachPath(() -> {
            var valuation = new AbstractValuation(
                    new AbstractValuation.ProofParameters(uses, samples, field -> true, cases),
                    AbstractValuation.Facts.NONE,
                    LookaheadPhase.BEFORE_ACTIONS);
            try {
                found.add(Optional.ofNullable(valuation.select(row, trigger)));
            } catch (ArithmeticException undefined) {
                fails.set(true);
            }
            assumed.addAll(valuation.assumptions().assumed());
        });
        if (cases.isSpent()) {
            all.forEach(edge -> found.add(Optional.of(edge)));
            if (!row.hasUnguardedEdgeFor(trigger)) {
                found.add(Optional.empty());
            }
        }
        List<Expr> guards = all.stream()
                .flatMap(edge -> edge.label().guards().stream())
                .map(Condition::expression)
                .toList();
        boolean isDecidedOutside = guards.stream()
                .flatMap(guard -> guard.reads().stream())
                .noneMatch(read -> read.origin() == Expr.Origin.DATA);
        assumed.remove(AbstractValuation.ANSWERS_OF_JAVA);
        boolean isExact = assumed.isEmpty() && !cases.isSpent();
        return new SelectionOutcomes(
                List.copyOf(found),
                isDecidedOutside && isExact,
                fails.get() || (!isExact && guards.stream().anyMatch(FieldUsage::failsForSmallValues)));
    }
}
