package dev.detent.internal.verify.proof;

import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.table.Macrostep;
import dev.detent.internal.verify.search.LookaheadPhase;
import dev.detent.internal.verify.search.RuleMonitor;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Searches the product of a table and a rule's automaton for a run that breaks the rule. The search covers every real
 * run and perhaps some impossible ones, so if it finds no such run, the rule is proven. Each object performs one
 * search.
 */
public final class ProofSearch {
    private static final int MAX_QUEUE_LENGTH = 32;

    /** The predecessor from which a state was first reached, and the assumptions that were made in between. */
    private record Origin(@Nullable ProofState before, AbstractValuation.@Nullable Assumptions assumptions) {}

    private final ProofSuccessors successors;
    private final AbstractValuation.ProofParameters terms;
    private final @Nullable Expr given;
    private final Map<ProofState, Origin> origins = new HashMap<>();
    private final Queue<ProofState> pending = new ArrayDeque<>();
    private @Nullable ProofState violation;

    /**
     * Creates a search that has not begun.
     *
     * @param given a condition that the starting data satisfies, or null if any data is allowed
     */
    ProofSearch(ProofSuccessors successors, AbstractValuation.ProofParameters terms, @Nullable Expr given) {
        this.successors = successors;
        this.terms = terms;
        this.given = given;
    }

    /**
     * Returns the assumptions made on a shortest path that breaks the rule. The result is empty if there is no such
     * path, or if the budget ran out before one was found.
     */
    Optional<AbstractValuation.Assumptions> search(ProofState from) {
        pending.add(from);
        origins.put(from, new Origin(null, null));
        while (violation == null && hasMore()) {
            explore(pending.remove());
        }
        return Optional.ofNullable(violation).map(this::assumptionsOnPathTo);
    }

    /** Continues the search past any violation, until every reachable state is explored or the budget is spent. */
    public void exploreRemaining() {
        while (hasMore()) {
            explore(pending.remove());
        }
    }

    /** Returns the states between steps that the search has reached, in which the rule is not yet decided. */
    public Stream<ProofState> restingStates() {
        return origins.keySet().stream().filter(state -> state.step() == null && !state.isBroken());
    }

    /** Returns whether some step raised so many events that the search did not follow that step. */
    public boolean hasOverflowed() {
        return origins.keySet().stream().anyMatch(ProofSearch::overflows);
    }

    private boolean hasMore() {
        return !pending.isEmpty() && !terms.choices().isSpent();
    }

    private AbstractValuation.Assumptions assumptionsOnPathTo(ProofState last) {
        AbstractValuation.Assumptions all = new AbstractValuation.Assumptions();
        for (Origin origin = origins.get(last); origin != null; origin = origins.get(origin.before())) {
            if (origin.assumptions() != null) {
                all.untracked().addAll(origin.assumptions().untracked());
                all.assumed().addAll(origin.assumptions().assumed());
            }
        }
        return all;
    }

    private void explore(ProofState from) {
        terms.choices().forEachPath(() -> {
            AbstractValuation valuation = new AbstractValuation(
                    terms,
                    from.known(),
                    from.step() == null
                            ? LookaheadPhase.BEFORE_ACTIONS
                            : from.step().lookaheadPhase());
            try {
                boolean applies = from.row() != Macrostep.BEFORE_START || given == null || valuation.isTrue(given);
                ProofState to = applies ? successors.next(from, valuation) : null;
                if (to != null && to.monitorState() != RuleMonitor.SAFE) {
                    reach(
                            new ProofState(
                                    to.row(), to.step(), to.spentTriggers(), valuation.dataFacts(), to.monitorState()),
                            from,
                            valuation.assumptions());
                }
            } catch (ArithmeticException | BadValueException stepFails) {
                // A step that fails before any action has run is no part of a run.
            }
        });
    }

    private void reach(ProofState state, ProofState from, AbstractValuation.Assumptions assumptions) {
        if (overflows(state)) {
            assumptions.assumed().add("more than " + MAX_QUEUE_LENGTH + " raised events waiting at once");
        }
        if (origins.putIfAbsent(state, new Origin(from, assumptions.isEmpty() ? null : assumptions)) != null) {
            return;
        }
        if (!overflows(state) && !state.isBroken()) {
            pending.add(state);
        } else if (violation == null) {
            violation = state;
        }
    }

    private static boolean overflows(ProofState state) {
        return state.step() != null && state.step().raised().size() > MAX_QUEUE_LENGTH;
    }
}
