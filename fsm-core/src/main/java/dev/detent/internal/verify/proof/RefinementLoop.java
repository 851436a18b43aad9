package dev.detent.internal.verify.proof;

import dev.detent.Limit;
import dev.detent.internal.compile.resolve.CheckedRule;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.expr.Expr;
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
import org.jspecify.annotations.Nullable;

/**
 * Proves one rule on one table by abstraction refinement. The first {@link ProofSearch} tracks few fields. Each time
 * that a search finds a path which breaks the rule, the next search also tracks the untracked fields that were read on
 * that path. Fields that have nothing to do with the rule therefore cost nothing.
 */
public final class RefinementLoop {
    /** The largest range between two constants in which a proof tracks each value of a bounded int. */
    private static final int MAX_RANGE = 1_024;

    /**
     * The result of one search.
     *
     * @param violationAssumptions the assumptions made on a path that breaks the rule, if the search found such a path
     * @param isComplete false if the search's budget ran out
     */
    public record Result(
            ProofSearch proof,
            Set<SearchVariable> tracked,
            Optional<AbstractValuation.Assumptions> violationAssumptions,
            boolean isComplete) {
        public boolean isProven() {
            return violationAssumptions.isEmpty() && isComplete;
        }
    }

    public final RuleMonitor monitor;
    public final FieldUsage uses;

    private final Table table;
    private final @Nullable Expr given;
    private final ValuePartition samples;
    private final Limits limits;

    public RefinementLoop(Table table, CheckedRule rule, Limits limits) {
        this(
                table,
                RuleMonitor.of(rule.test(), table),
                rule.given(),
                FieldUsage.ofControlFlow(table, rule.conditions()),
                limits);
    }

    RefinementLoop(Table table, RuleMonitor monitor, @Nullable Expr given, FieldUsage uses, Limits limits) {
        this.table = table;
        this.monitor = monitor;
        this.given = given;
        this.uses = uses;
        this.limits = limits;
        samples = new ValuePartition(uses, MAX_RANGE);
    }

    /** Returns a new budget, which the searches for one verdict share. */
    public ChoiceEnumerator budget() {
        return new ChoiceEnumerator(limits.get(Limit.WORK) / 20);
    }

    /**
     * Repeats the search with more fields until the rule is proven, the budget is spent, or there is no further field
     * to track. Returns the result of the last search.
     *
     * @param from gives the state to search from, for the fields that are tracked
     */
    public Result refine(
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
     * Searches from the start, and tracks the given fields. A field that no guard on a path reads can still
     * make that path impossible, because an assignment may violate the field's bounds.
     */
    public Result searchTracking(Set<SearchVariable> fields, ChoiceEnumerator budget) {
        return search(fields, ProofState.BEFORE_START, false, budget);
    }

    /**
     * Performs one search, and returns its result.
     *
     * @param actionsRaise whether Java actions may raise any events, as in {@link ProofSuccessors}
     */
    public Result search(Set<SearchVariable> tracked, ProofState from, boolean actionsRaise, ChoiceEnumerator budget) {
        ProofSearch proof = new ProofSearch(
                new ProofSuccessors(table, monitor, budget, actionsRaise),
                new AbstractValuation.ProofParameters(uses, samples, tracked::contains, budget),
                given);
        Optional<AbstractValuation.Assumptions> doubt = proof.search(from);
        return new Result(proof, tracked, doubt, !budget.isSpent());
    }
}
