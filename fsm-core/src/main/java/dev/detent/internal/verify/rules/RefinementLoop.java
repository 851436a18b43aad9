package dev.detent.internal.verify.rules;

import dev.detent.Limit;
import dev.detent.internal.compile.resolve.CheckedRule;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.table.Table;
import dev.detent.internal.verify.search.ChoiceEnumerator;
import dev.detent.internal.verify.search.FieldUsage;
import dev.detent.internal.verify.search.RuleMonitor;
import dev.detent.internal.verify.search.SearchVariable;
import dev.detent.internal.verify.search.ValuePartition;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Proves one rule on one table by abstraction refinement. The first {@link ProofSearch} tracks few fields. Each time
 * that a search finds a path which breaks the rule, the next search also tracks the untracked fields that were read on
 * that path. Fields that have nothing to do with the rule therefore cost nothing.
 */
final class RefinementLoop {
    /** The largest range between two constants in which a proof tracks each value of a bounded int. */
    private static final int MAX_RANGE = 1_024;

    /**
     * The result of one search.
     *
     * @param violationAssumptions the assumptions made on a path that breaks the rule, if the search found such a path
     * @param isComplete false if the search's budget ran out
     */
    record Result(
            ProofSearch proof,
            Set<SearchVariable> tracked,
            Optional<AbstractValuation.Assumptions> violationAssumptions,
            boolean isComplete) {
        boolean isProven() {
            return violationAssumptions.isEmpty() && isComplete;
        }
    }

    final RuleMonitor monitor;
    final FieldUsage uses;

    private final Table table;
    private final CheckedRule rule;
    private final ValuePartition samples;
    private final Limits limits;

    RefinementLoop(Table table, CheckedRule rule, Limits limits) {
        this.table = table;
        this.rule = rule;
        this.limits = limits;
        monitor = RuleMonitor.of(rule.test(), table);
        uses = FieldUsage.ofControlFlow(table, rule.given());
        samples = new ValuePartition(uses, MAX_RANGE);
    }

    /** Returns a new budget, which the searches for one verdict share. */
    ChoiceEnumerator budget() {
        return new ChoiceEnumerator(limits.get(Limit.WORK) / 20);
    }

    /**
     * Repeats the search with more fields until the rule is proven, the budget is spent, or there is no further field
     * to track. Returns the result of the last search.
     *
     * @param from gives the state to search from, for the fields that are tracked
     */
    Result refine(
            Set<SearchVariable> trackedAtFirst,
            Function<Set<SearchVariable>, ProofState> from,
            ChoiceEnumerator budget) {
        Set<SearchVariable> tracked = new HashSet<>(trackedAtFirst);
        Result result;
        do {
            result = search(Set.copyOf(tracked), from.apply(tracked), false, budget);
        } while (result.violationAssumptions().isPresent()
                && tracked.addAll(result.violationAssumptions().get().untracked()));
        return result;
    }

    /**
     * Searches from the start, and tracks every field that is read. A field that no guard on a path reads can still
     * make that path impossible, because an assignment may violate the field's bounds.
     */
    Result searchTrackingAllFields(ChoiceEnumerator budget) {
        return search(uses.readFields(), ProofState.BEFORE_START, false, budget);
    }

    /**
     * Performs one search, and returns its result.
     *
     * @param actionsRaise whether Java actions may raise any events, as in {@link ProofSuccessors}
     */
    Result search(Set<SearchVariable> tracked, ProofState from, boolean actionsRaise, ChoiceEnumerator budget) {
        ProofSearch proof = new ProofSearch(
                new ProofSuccessors(table, monitor, budget, actionsRaise),
                new AbstractValuation.ProofParameters(uses, samples, tracked::contains, budget),
                rule.given());
        Optional<AbstractValuation.Assumptions> doubt = proof.search(from);
        return new Result(proof, tracked, doubt, !budget.isSpent());
    }
}
