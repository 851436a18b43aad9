package dev.detent.internal.verify.rules;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Limit;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.expr.Assignment;
import dev.detent.internal.expr.JavaQueries;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Table;
import dev.detent.internal.verify.search.CandidateValues;
import dev.detent.internal.verify.search.ChoiceEnumerator;
import dev.detent.internal.verify.search.FieldUsage;
import dev.detent.internal.verify.search.LazyValuation;
import dev.detent.internal.verify.search.Observation;
import dev.detent.internal.verify.search.RuleMonitor;
import dev.detent.internal.verify.search.RunSearch;
import dev.detent.internal.verify.search.ScriptReplayer;
import dev.detent.internal.verify.search.SearchScope;
import dev.detent.internal.verify.search.TestScript;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Warns of a run in which a {@code set} fails a step after a Java action has run in that step. The interpreter's
 * lookahead prevents such a failure, unless the path to the {@code set} depends on Java or leads through a raised or
 * deferred event.
 */
final class OverflowCheck {
    /** The check runs whenever a workflow loads, so its search gets a small share of the limit on work. */
    private static final int SHARE_OF_WORK = 1_000;

    private static final int MAX_REPLAYS = 20;

    private final Compilation compilation;
    private final Table table;
    private final FieldUsage uses;
    private final Findings findings;
    private final Set<SourceSpan> reported = new HashSet<>();

    private OverflowCheck(Compilation compilation, Findings findings) {
        this.compilation = compilation;
        this.findings = findings;
        table = compilation.deterministic();
        uses = FieldUsage.ofControlFlow(table, null);
    }

    static void check(Compilation compilation, Limits limits, Findings findings) {
        Table table = compilation.deterministic();
        if (Name.texts(compilation.definition().allow()).contains(DiagnosticCode.OVERFLOW.text())
                || !canHappen(table)) {
            return;
        }
        OverflowCheck check = new OverflowCheck(compilation, findings);
        for (SearchScope scope : SearchScope.worthTrying(List.of(table), check.uses)) {
            check.search(scope, new ChoiceEnumerator(limits.get(Limit.WORK) / SHARE_OF_WORK));
        }
    }

    private void search(SearchScope scope, ChoiceEnumerator budget) {
        CandidateValues candidateValues = new CandidateValues(uses);
        List<Assignment> failed = new ArrayList<>();
        RunSearch search = new RunSearch(
                List.of(table),
                new LazyValuation.SearchParameters(scope, uses, candidateValues, budget),
                null,
                // A monitor state cannot carry the assignment that failed, so the assignments are listed in the order
                // of the
                // broken runs.
                (monitorState, searchSteps, atStart) -> searchSteps
                                .get(0)
                                .values()
                                .lateFailure()
                                .filter(failed::add)
                                .isPresent()
                        ? RuleMonitor.BROKEN
                        : monitorState);
        Iterator<RunSearch.Arc> runs = search.brokenArcs().limit(MAX_REPLAYS).iterator();
        for (int run = 0; runs.hasNext(); run++) {
            TestScript script = TestScript.of(search.runTo(runs.next()), List.of(table), candidateValues);
            if (!reported.contains(failed.get(run).written().place())) {
                report(script, failed.get(run));
            }
        }
    }

    /**
     * Returns whether the table has everything that such a failure needs: an action, a {@code set} that can fail, and
     * something that stops the lookahead.
     */
    private static boolean canHappen(Table table) {
        return table.edges().flatMap(OverflowCheck::assignments).anyMatch(FieldUsage::mayFail)
                && table.has(Operation.Kind.DO)
                && (table.has(Operation.Kind.RAISE)
                        || table.rows().stream().anyMatch(row -> !row.defers().isEmpty())
                        || table.edges().anyMatch(OverflowCheck::asksJavaWithinAStep));
    }

    private static boolean asksJavaWithinAStep(Edge edge) {
        return assignments(edge).map(Assignment::value).anyMatch(JavaQueries::areIn)
                || (edge.trigger() == Edge.ALWAYS
                        && edge.label().guards().stream()
                                .map(Condition::expression)
                                .anyMatch(JavaQueries::areIn));
    }

    private static Stream<Assignment> assignments(Edge edge) {
        return edge.label().operations().stream().flatMap(operation -> operation.entries().stream());
    }

    private void report(TestScript script, Assignment failed) {
        ScriptReplayer replay = new ScriptReplayer(compilation.definition(), table);
        List<ScriptReplayer.StepRecord> stepRecords = replay.play(script);
        if (stepRecords.size() != script.stimuli().size() + 1) {
            return;
        }
        Observation last = stepRecords.get(stepRecords.size() - 1).observation();
        List<String> actions = last.actions();
        if (last.verdict().equals(Observation.FAILED) && !actions.isEmpty()) {
            reported.add(failed.written().place());
            findings.add(
                    DiagnosticCode.OVERFLOW,
                    failed.written().place(),
                    "setting " + quote(failed.target().field().name()) + " can fail a step after the action "
                            + quote(actions.get(0)) + " has run in it",
                    () -> "guard the action's transition, so that the value will fit; or set the field first",
                    () -> script.trace(replay.route(stepRecords)));
        }
    }
}
