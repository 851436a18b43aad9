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
 * Makes the proofs of one rule on one table. A {@link ProofSearch} begins with few fields tracked. Each time that it
 * fails, the next takes in the fields that it left free on the way, so that those which have nothing to do with the
 * rule cost nothing.
 */
final class RefinementLoop {
    /** The most values between two constants that a bounded int is followed through. */
    private static final int MAX_RANGE = 1_024;

    /**
     * The end of a search.
     *
     * @param doubt what was left free on a way to break the rule, if one was found
     * @param isComplete false if the work that it was allowed ran out
     */
    record Result(
            ProofSearch proof,
            Set<SearchVariable> tracked,
            Optional<AbstractValuation.Assumptions> doubt,
            boolean isComplete) {
        boolean isProven() {
            return doubt.isEmpty() && isComplete;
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
        uses = FieldUsage.steering(table, rule.given());
        samples = new ValuePartition(uses, MAX_RANGE);
    }

    /** Returns the work that the searches for one verdict share. */
    ChoiceEnumerator budget() {
        return new ChoiceEnumerator(limits.get(Limit.WORK) / 20);
    }

    /**
     * Searches again and again, until the rule is proven or there is no further field to track.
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
        } while (result.doubt().isPresent()
                && tracked.addAll(result.doubt().get().untracked()));
        return result;
    }

    /** Searches from the start with every field. One that no guard on a way reads can still bar it, by its bounds. */
    Result trackingAll(ChoiceEnumerator budget) {
        return search(uses.readFields(), ProofState.BEFORE_START, false, budget);
    }

    /** @param actionsRaise as for {@link ProofSuccessors} */
    Result search(Set<SearchVariable> tracked, ProofState from, boolean actionsRaise, ChoiceEnumerator budget) {
        ProofSearch proof = new ProofSearch(
                new ProofSuccessors(table, monitor, budget, actionsRaise),
                new AbstractValuation.Terms(uses, samples, tracked::contains, budget),
                rule.given());
        Optional<AbstractValuation.Assumptions> doubt = proof.search(from);
        return new Result(proof, tracked, doubt, !budget.isSpent());
    }
}
