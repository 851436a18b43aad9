package dev.detent.internal.verify.checks;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.expr.Assignment;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.JavaQueries;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Table;
import dev.detent.internal.verify.search.ChoiceEnumerator;
import dev.detent.internal.verify.search.FieldUsage;
import dev.detent.internal.verify.search.LazyValuation;
import dev.detent.internal.verify.search.ReplayedRun;
import dev.detent.internal.verify.search.Replays;
import dev.detent.internal.verify.search.RuleMonitor;
import dev.detent.internal.verify.search.RunSearch;
import dev.detent.internal.verify.search.SearchOption;
import dev.detent.internal.verify.search.SearchScope;
import dev.detent.internal.verify.search.SearchStepEvaluator;
import dev.detent.internal.verify.search.TableSlice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Warns of runs in which a value leaves its field's bounds, or in which a {@code set} fails a step after a Java action
 * has run in it. The interpreter's lookahead prevents the latter, unless the path to the {@code set} depends on Java or
 * leads through a raised or deferred event.
 */
final class Overflows {
    private final CheckContext context;
    private final Set<SourceSpan> reported = new HashSet<>();

    private Overflows(CheckContext context) {
        this.context = context;
    }

    static void check(CheckContext context) {
        if (!context.compilation.allows(DiagnosticCode.OVERFLOW)) {
            Overflows check = new Overflows(context);
            check.checkAfterActions();
            check.checkBounds();
        }
    }

    /** Searches for each field by itself, so that the values of unrelated counters are not combined. */
    private void checkBounds() {
        Table table = context.table;
        IdentityHashMap<Label, List<Assignment>> suspects = new IdentityHashMap<>();
        Map<Expr.Read, Set<SourceSpan>> places = new LinkedHashMap<>();
        context.labels.stream()
                .flatMap(label -> suspects.computeIfAbsent(label, table::entriesThatMayOverflow).stream())
                .forEach(entry -> places.computeIfAbsent(entry.target(), absent -> new HashSet<>())
                        .add(entry.written().place()));
        ChoiceEnumerator budget = context.budget();
        places.forEach((field, own) -> {
            if (!budget.isSpent()) {
                Table slice = TableSlice.towards(
                        table,
                        List.of(field),
                        (row, edge) -> suspects.getOrDefault(edge.label(), List.of()).stream()
                                .anyMatch(entry -> entry.target().equals(field)));
                // A counter starts at its default: a warning about one that starts at its bound would be a false alarm.
                search(
                        slice,
                        CheckContext.parameters(
                                slice, SearchScope.CHANGING, budget, Set.of(SearchOption.KEEPS_DEFAULTS)),
                        values -> values.outOfBounds()
                                .filter(entry -> entry.target().equals(field)),
                        own);
            }
            if (budget.isSpent() && Collections.disjoint(reported, own)) {
                context.incomplete.add(
                        "values that leave the bounds of " + quote(field.field().name()));
            }
        });
    }

    private void checkAfterActions() {
        Table table = context.table;
        Set<SourceSpan> places = context.labels.stream()
                .flatMap(Overflows::assignments)
                .filter(FieldUsage::mayFail)
                .map(entry -> entry.written().place())
                .collect(Collectors.toSet());
        if (!places.isEmpty() && canFailAfterAction(table)) {
            for (SearchScope scope :
                    SearchScope.worthTrying(List.of(table), FieldUsage.ofControlFlow(table, List.of()))) {
                search(
                        table,
                        CheckContext.parameters(table, scope, context.budget(), Set.of()),
                        SearchStepEvaluator::lateFailure,
                        places);
            }
        }
    }

    /** Reports the assignments that the function finds to fail, until one has been reported at each of the places. */
    private void search(
            Table table,
            LazyValuation.SearchParameters terms,
            Function<SearchStepEvaluator, Optional<Assignment>> failure,
            Set<SourceSpan> places) {
        // A monitor state cannot carry the assignment that failed, so they are listed in the order of the broken runs.
        List<Assignment> failed = new ArrayList<>();
        RunSearch search = new RunSearch(
                List.of(table),
                terms,
                null,
                (monitorState, steps, atStart) ->
                        failure.apply(steps.get(0).values()).filter(failed::add).isPresent()
                                ? RuleMonitor.BROKEN
                                : monitorState);
        Iterator<RunSearch.Arc> runs =
                search.brokenArcs().limit(Replays.MAX_TRIES).iterator();
        for (int run = 0; !reported.containsAll(places) && runs.hasNext(); run++) {
            List<RunSearch.Arc> arcs = search.runTo(runs.next());
            Assignment entry = failed.get(run);
            if (!reported.contains(entry.written().place())) {
                context.replays
                        .of(arcs, terms.candidateValues())
                        .filter(ReplayedRun::hasFailed)
                        .ifPresent(replayed -> report(replayed, entry));
            }
        }
    }

    /** Returns whether the table has an action, and something that stops the lookahead. */
    private static boolean canFailAfterAction(Table table) {
        return table.has(Operation.Kind.DO)
                && (table.has(Operation.Kind.RAISE)
                        || table.rows().stream().anyMatch(row -> !row.defers().isEmpty())
                        || table.edges().anyMatch(Overflows::asksJavaWithinAStep));
    }

    private static boolean asksJavaWithinAStep(Edge edge) {
        return assignments(edge.label()).map(Assignment::value).anyMatch(JavaQueries::areIn)
                || (edge.trigger() == Edge.ALWAYS
                        && edge.label().guards().stream()
                                .map(Condition::expression)
                                .anyMatch(JavaQueries::areIn));
    }

    private static Stream<Assignment> assignments(Label label) {
        return label.operations().stream().flatMap(operation -> operation.entries().stream());
    }

    private void report(ReplayedRun run, Assignment failed) {
        List<String> actions = run.last().observation().actions();
        String field = quote(failed.target().field().name());
        reported.add(failed.written().place());
        context.findings.add(
                DiagnosticCode.OVERFLOW,
                failed.written().place(),
                actions.isEmpty()
                        ? "a run sets " + field + " to a value outside its bounds, which fails the step"
                        : "setting " + field + " can fail a step after the action " + quote(actions.get(0))
                                + " has run in it",
                () -> actions.isEmpty()
                        ? "guard the transition, so that the event is refused instead; or widen the bounds"
                        : "guard the action's transition, so that the value will fit; or set the field first",
                run::trace);
    }
}
