package dev.detent.internal.verify.rules;

import dev.detent.RuleVerdict;

/**
 * The result of checking one rule.
 *
 * @param reason why the rule is unproven, as a phrase; otherwise empty
 * @param isBySearch whether the rule is proven by the search that {@link ProvenRuleEnforcer} repeats at run time
 */
record Decision(RuleVerdict verdict, String reason, boolean isBySearch) {
    static final Decision PROVEN_BY_SEARCH = new Decision(RuleVerdict.PROVEN, "", true);
    static final Decision PROVEN = new Decision(RuleVerdict.PROVEN, "", false);
    static final Decision VIOLATED = new Decision(RuleVerdict.VIOLATED, "", false);
    static final Decision TOO_LARGE = unproven("it has too many cases to search");

    static Decision unproven(String reason) {
        return new Decision(RuleVerdict.UNPROVEN, reason, false);
    }
}
