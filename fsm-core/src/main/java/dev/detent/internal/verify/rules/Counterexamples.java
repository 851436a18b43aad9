package dev.detent.internal.verify.rules;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.compile.resolve.CheckedRule;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.table.Table;
import dev.detent.internal.verify.proof.InstanceData;
import dev.detent.internal.verify.search.CandidateValues;
import dev.detent.internal.verify.search.FieldUsage;
import dev.detent.internal.verify.search.LazyValuation;
import dev.detent.internal.verify.search.ReplayedRun;
import dev.detent.internal.verify.search.Replays;
import dev.detent.internal.verify.search.RuleMonitor;
import dev.detent.internal.verify.search.RunSearch;
import dev.detent.internal.verify.search.ScriptReplayer;
import dev.detent.internal.verify.search.SearchScope;
import dev.detent.internal.verify.search.SearchVariable;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Searches for real runs that break one rule, and reports the first that the interpreter confirms. */
record Counterexamples(CheckedRule rule, Replays replays, Findings findings) {
    /**
     * Returns whether a run has been reported. The scopes are tried in order, each with a budget of its own.
     *
     * @param hints the values to try in place of guesses
     */
    boolean search(Table table, Map<SearchVariable, List<Object>> hints, Limits limits) {
        FieldUsage uses = FieldUsage.ofControlFlow(table, rule.conditions());
        RuleMonitor monitor = RuleMonitor.of(rule.test(), table);
        return SearchScope.worthTrying(List.of(table), uses).stream().anyMatch(scope -> {
            CandidateValues values = new CandidateValues(uses, hints);
            RunSearch search = new RunSearch(
                    List.of(table),
                    new LazyValuation.SearchParameters(scope, uses, values, RunSearch.budget(List.of(table), limits)),
                    rule.given(),
                    (monitorState, steps, atStart) -> steps.get(0).observation().isAccepted()
                            ? monitor.after(
                                    monitorState,
                                    steps.get(0).observation(),
                                    steps.get(0).values())
                            : RuleMonitor.SAFE);
            Optional<ReplayedRun> run = search.brokenArcs()
                    .limit(Replays.MAX_TRIES)
                    .flatMap(arc -> replays.of(search.runTo(arc), values).stream())
                    .filter(found -> breaks(found, monitor))
                    .findFirst();
            run.ifPresent(found -> report(
                    found,
                    "",
                    scope == SearchScope.ANY_DATA
                            || (rule.test() instanceof CheckedRule.Holding
                                    && found.script().stimuli().isEmpty()
                                    && !found.script().data().isEmpty())));
            return run.isPresent();
        });
    }

    private static boolean breaks(ReplayedRun run, RuleMonitor monitor) {
        int monitorState = RuleMonitor.START;
        for (ScriptReplayer.StepRecord own : run.records()) {
            monitorState = own.observation().isAccepted()
                    ? monitor.after(monitorState, own.observation(), new InstanceData(own.data()))
                    : monitorState;
        }
        return monitorState == RuleMonitor.BROKEN;
    }

    /**
     * Reports a run.
     *
     * @param how what follows the rule's name in the message
     * @param needsItsData whether no run was found with the defaults of the fields that the workflow sets
     */
    void report(ReplayedRun run, String how, boolean needsItsData) {
        findings.add(
                DiagnosticCode.RULE_VIOLATED,
                rule.written().place(),
                "a run breaks the rule " + quote(rule.name()) + how,
                () -> needsItsData
                        ? "the run starts with "
                                + MessageText.flowYaml(run.script().data())
                                + "; if no instance starts with such data, exclude it with 'given'"
                        : rule.test() instanceof CheckedRule.Reaching
                                ? "add a transition or a timer that leads on from this run, or correct the rule"
                                : "guard or remove a transition on this run, or correct the rule",
                run::trace);
    }
}
