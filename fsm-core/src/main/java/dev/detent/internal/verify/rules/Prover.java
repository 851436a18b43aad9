package dev.detent.internal.verify.rules;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.RuleVerdict;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.compile.resolve.CheckedRule;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.table.Table;
import dev.detent.internal.verify.search.Replays;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Proves or refutes a workflow's rules, on its table before any states are merged. */
public final class Prover {
    /**
     * The result for all rules.
     *
     * @param verdicts the verdict of each rule, by name and in written order
     * @param proven the rules that are proven by the search which {@link ProvenRuleEnforcer} repeats
     */
    public record Result(Map<String, RuleVerdict> verdicts, List<CheckedRule> proven) {}

    private Prover() {}

    /**
     * Decides each rule, and reports those that are not proven.
     *
     * @param warnsOfInvariants whether an unproven invariant is reported, although each step then checks it
     */
    public static Result prove(
            Compilation compilation, Replays replays, Limits limits, boolean warnsOfInvariants, Findings findings) {
        Table table = compilation.deterministic();
        Result result = new Result(new LinkedHashMap<>(), new ArrayList<>());
        for (CheckedRule rule : compilation.rules()) {
            Counterexamples counterexamples = new Counterexamples(rule, replays, findings);
            Decision decision = rule.test() instanceof CheckedRule.Reaching
                    ? new EventualRules(table, rule, limits, counterexamples).decide()
                    : new SafetyRules(table, rule, limits, counterexamples).decide();
            result.verdicts().put(rule.name(), decision.verdict());
            if (decision.isBySearch()) {
                result.proven().add(rule);
            }
            if (decision.verdict() == RuleVerdict.PROVEN && !compilation.allows(DiagnosticCode.VACUOUS_RULE)) {
                new VacuousRules(table, replays, limits, findings).check(rule);
            }
            if (decision.verdict() == RuleVerdict.UNPROVEN
                    && !compilation.allows(DiagnosticCode.RULE_UNPROVEN)
                    && (warnsOfInvariants || !(rule.test() instanceof CheckedRule.Holding))) {
                reportUnproven(rule, decision, findings);
            }
        }
        return result;
    }

    private static void reportUnproven(CheckedRule rule, Decision decision, Findings findings) {
        findings.add(
                DiagnosticCode.RULE_UNPROVEN,
                rule.written().place(),
                "the rule " + quote(rule.name()) + " is neither proven nor refuted: " + decision.reason(),
                decision.equals(Decision.TOO_LARGE)
                        ? "narrow the fields' bounds, or raise the limit with --limit work=N"
                        : rule.test() instanceof CheckedRule.Holding
                                ? "each step checks it instead, and fails if it breaks it; write 'allow:"
                                        + " rule-unproven' if that is enough"
                                : "proofs track bools, allowed values, equality and linear arithmetic; store"
                                        + " what Java answers in a data field");
    }
}
