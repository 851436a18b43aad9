package dev.detent.internal.prove;

import dev.detent.Limit;
import dev.detent.internal.compile.CheckedRule;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.table.Table;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Makes the proofs of one rule on one table. A {@link Proof} begins with few fields tracked. Each time that it fails,
 * the next takes in the fields that it left free on the way, so that those which have nothing to do with the rule cost
 * nothing.
 */
final class RuleSearch {
    /** The most values between two constants that a bounded int is followed through. */
    private static final int WIDEST_RANGE = 1_024;

    /**
     * The end of a search.
     *
     * @param doubt what was left free on a way to break the rule, if one was found
     * @param isComplete false if the work that it was allowed ran out
     */
    record Result(Proof proof, Set<Variable> tracked, Optional<Knowledge.Liberties> doubt, boolean isComplete) {
        boolean isProven() {
            return doubt.isEmpty() && isComplete;
        }
    }

    final Monitor monitor;
    final Uses uses;

    private final Table table;
    private final CheckedRule rule;
    private final Samples samples;
    private final Limits limits;

    RuleSearch(Table table, CheckedRule rule, Limits limits) {
        this.table = table;
        this.rule = rule;
        this.limits = limits;
        monitor = Monitor.of(rule.test(), table);
        uses = Uses.steering(table, rule.given());
        samples = new Samples(uses, WIDEST_RANGE);
    }

    /** Returns the work that the searches for one verdict share. */
    Choices budget() {
        return new Choices(limits.get(Limit.WORK) / 20);
    }

    /**
     * Searches again and again, until the rule is proven or there is no further field to track.
     *
     * @param from gives the state to search from, for the fields that are tracked
     */
    Result refine(Set<Variable> trackedAtFirst, Function<Set<Variable>, ProofState> from, Choices budget) {
        Set<Variable> tracked = new HashSet<>(trackedAtFirst);
        Result result;
        do {
            result = search(Set.copyOf(tracked), from.apply(tracked), false, budget);
        } while (result.doubt().isPresent()
                && tracked.addAll(result.doubt().get().untracked()));
        return result;
    }

    /** Searches from the start with every field. One that no guard on a way reads can still bar it, by its bounds. */
    Result trackingAll(Choices budget) {
        return search(uses.readFields(), ProofState.BEFORE_START, false, budget);
    }

    /** @param actionsRaise as for {@link ProofSuccessors} */
    Result search(Set<Variable> tracked, ProofState from, boolean actionsRaise, Choices budget) {
        Proof proof = new Proof(
                new ProofSuccessors(table, monitor, budget, actionsRaise),
                new Knowledge.Terms(uses, samples, tracked::contains, budget),
                rule.given());
        Optional<Knowledge.Liberties> doubt = proof.search(from);
        return new Result(proof, tracked, doubt, !budget.isSpent());
    }
}
