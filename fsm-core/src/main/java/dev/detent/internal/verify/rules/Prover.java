package dev.detent.internal.verify.rules;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.stream.Collectors.joining;

import dev.detent.internal.compile.Compilation;
import dev.detent.internal.compile.resolve.CheckedRule;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Rule;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.table.Table;
import dev.detent.internal.verify.search.CandidateValues;
import dev.detent.internal.verify.search.ChoiceEnumerator;
import dev.detent.internal.verify.search.FieldUsage;
import dev.detent.internal.verify.search.LazyValuation;
import dev.detent.internal.verify.search.RuleMonitor;
import dev.detent.internal.verify.search.RunSearch;
import dev.detent.internal.verify.search.ScriptReplayer;
import dev.detent.internal.verify.search.SearchScope;
import dev.detent.internal.verify.search.TestScript;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Proves or refutes a workflow's rules, on its table before any states are merged. If a {@link RefinementLoop} does not
 * prove a rule, a {@link RunSearch} looks for a counterexample.
 */
public final class Prover {
    /** Runs that the interpreter does not confirm are rare, and each costs a replay. */
    private static final int MAX_REPLAYS = 20;

    private final Compilation compilation;
    private final Table table;
    private final Limits limits;
    private final Findings findings;
    private @Nullable ScriptReplayer replay;

    private Prover(Compilation compilation, Limits limits, Findings findings) {
        this.compilation = compilation;
        this.table = compilation.deterministic();
        this.limits = limits;
        this.findings = findings;
    }

    /**
     * Returns the compilation with its proven rules recorded. The result is empty if the findings contain an error,
     * such as a broken rule.
     */
    public static Optional<Compilation> prove(Compilation compilation, Limits limits, Findings findings) {
        OverflowCheck.check(compilation, limits, findings);
        List<CheckedRule> proven = compilation.rules().stream()
                .filter(new Prover(compilation, limits, findings)::decide)
                .toList();
        return findings.hasErrors() ? Optional.empty() : Optional.of(compilation.withProven(proven));
    }

    /** Returns whether the rule is proven, and reports the rule if it is not. */
    private boolean decide(CheckedRule rule) {
        RefinementLoop search = new RefinementLoop(table, rule, limits);
        ChoiceEnumerator budget = search.budget();
        RefinementLoop.Result refined = search.refine(Set.of(), tracked -> ProofState.BEFORE_START, budget);
        if (refined.isProven()) {
            return true;
        }
        if (SearchScope.worthTrying(List.of(table), search.uses).stream()
                .anyMatch(scope -> refute(rule, search.monitor, search.uses, scope))) {
            return false;
        }
        RefinementLoop.Result widest = search.searchTrackingAllFields(budget);
        if (!widest.isProven()) {
            reportUnproven(rule.written(), widest.violationAssumptions().or(refined::violationAssumptions));
        }
        return widest.isProven();
    }

    private boolean refute(CheckedRule rule, RuleMonitor monitor, FieldUsage uses, SearchScope scope) {
        CandidateValues candidateValues = new CandidateValues(uses);
        RunSearch search = new RunSearch(
                List.of(table),
                new LazyValuation.SearchParameters(
                        scope, uses, candidateValues, RunSearch.budget(List.of(table), limits)),
                rule.given(),
                (monitorState, searchSteps, atStart) ->
                        searchSteps.get(0).observation().isAccepted()
                                ? monitor.after(
                                        monitorState,
                                        searchSteps.get(0).observation().steps())
                                : RuleMonitor.SAFE);
        return search.brokenArcs()
                .limit(MAX_REPLAYS)
                .anyMatch(arc -> confirm(
                        rule.written(),
                        monitor,
                        TestScript.of(search.runTo(arc), List.of(table), candidateValues),
                        scope));
    }

    private boolean confirm(Rule rule, RuleMonitor monitor, TestScript script, SearchScope scope) {
        if (replay == null) {
            replay = new ScriptReplayer(compilation.definition(), table);
        }
        List<ScriptReplayer.StepRecord> stepRecords = replay.play(script);
        if (monitor.after(RuleMonitor.START, ScriptReplayer.steps(stepRecords)) != RuleMonitor.BROKEN) {
            return false;
        }
        Trace trace = script.trace(replay.route(stepRecords));
        findings.add(
                DiagnosticCode.RULE_VIOLATED,
                rule.place(),
                "a run breaks the rule " + quote(rule.name().text()),
                () -> scope == SearchScope.ANY_DATA
                        ? "the run starts with " + MessageText.flowYaml(script.data())
                                + "; if no instance starts with such data, exclude it with 'given'"
                        : "guard or remove a transition on this run, or correct the rule",
                () -> trace);
        return true;
    }

    private void reportUnproven(Rule rule, Optional<AbstractValuation.Assumptions> doubt) {
        if (Name.texts(compilation.definition().allow()).contains(DiagnosticCode.RULE_UNPROVEN.text())) {
            return;
        }
        boolean tooLarge = doubt.isEmpty();
        Set<String> assumed = doubt.map(AbstractValuation.Assumptions::assumed).orElse(Set.of());
        String reason = tooLarge
                ? "it has too many cases to search"
                : assumed.isEmpty()
                        ? "no run that breaks it could be replayed"
                        : "the proof does not track "
                                + assumed.stream().limit(4).collect(joining(", or "));
        findings.add(
                DiagnosticCode.RULE_UNPROVEN,
                rule.place(),
                "the rule " + quote(rule.name().text()) + " is neither proven nor refuted: " + reason,
                tooLarge
                        ? "narrow the fields' bounds, or raise the limit with --limit work=N"
                        : "proofs track bools, allowed values, ints of up to 1,024 values,"
                                + " and comparisons with constants");
    }
}
