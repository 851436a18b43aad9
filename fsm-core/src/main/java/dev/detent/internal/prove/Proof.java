package dev.detent.internal.prove;

import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.table.Stride;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Searches the product of a table and a rule's automaton for a run that breaks the rule. The search takes in every real
 * run and perhaps more, so if it finds none, the rule is proven. Each object makes one search.
 */
final class Proof {
    private static final int LONGEST_QUEUE = 32;

    /** How a state was first reached. */
    private record Origin(@Nullable ProofState before, Knowledge.@Nullable Liberties liberties) {}

    private final ProofSuccessors successors;
    private final Knowledge.Terms terms;
    private final @Nullable Expr given;
    private final Map<ProofState, Origin> origins = new HashMap<>();
    private final Queue<ProofState> pending = new ArrayDeque<>();
    private @Nullable ProofState breach;

    /** @param given what the starting data satisfies */
    Proof(ProofSuccessors successors, Knowledge.Terms terms, @Nullable Expr given) {
        this.successors = successors;
        this.terms = terms;
        this.given = given;
    }

    /** What was left free on a shortest way to break the rule; empty if there is none, or the choices were spent. */
    Optional<Knowledge.Liberties> search(ProofState from) {
        pending.add(from);
        origins.put(from, new Origin(null, null));
        while (breach == null && hasMore()) {
            explore(pending.remove());
        }
        return Optional.ofNullable(breach).map(this::libertiesOnTheWayTo);
    }

    /** Goes on with the search past any breach, until it has reached all that it can. */
    void searchOn() {
        while (hasMore()) {
            explore(pending.remove());
        }
    }

    /** Returns the states between steps that the search has reached, in which the rule is not yet decided. */
    Stream<ProofState> restingStates() {
        return origins.keySet().stream().filter(state -> state.step() == null && !state.isBroken());
    }

    /** Whether a step raised so many events that the search did not follow it. */
    boolean hasOverflowed() {
        return origins.keySet().stream().anyMatch(Proof::overflows);
    }

    private boolean hasMore() {
        return !pending.isEmpty() && !terms.choices().isSpent();
    }

    private Knowledge.Liberties libertiesOnTheWayTo(ProofState last) {
        Knowledge.Liberties all = new Knowledge.Liberties();
        for (Origin origin = origins.get(last); origin != null; origin = origins.get(origin.before())) {
            if (origin.liberties() != null) {
                all.untracked().addAll(origin.liberties().untracked());
                all.assumed().addAll(origin.liberties().assumed());
            }
        }
        return all;
    }

    private void explore(ProofState from) {
        terms.choices().forEachWay(() -> {
            Knowledge knowledge = new Knowledge(
                    terms,
                    from.known(),
                    from.step() == null ? Foresight.BEFORE_ACTIONS : from.step().foresight());
            try {
                boolean applies = from.row() != Stride.BEFORE_START || given == null || knowledge.holds(given);
                ProofState to = applies ? successors.next(from, knowledge) : null;
                if (to != null && to.mark() != Monitor.SAFE) {
                    reach(
                            new ProofState(to.row(), to.step(), to.spent(), knowledge.lasting(), to.mark()),
                            from,
                            knowledge.liberties());
                }
            } catch (ArithmeticException | BadValueException stepFails) {
                // A step that fails before any action has run is no part of a run.
            }
        });
    }

    private void reach(ProofState state, ProofState from, Knowledge.Liberties liberties) {
        if (overflows(state)) {
            liberties.assumed().add("more than " + LONGEST_QUEUE + " raised events waiting at once");
        }
        if (origins.putIfAbsent(state, new Origin(from, liberties.isEmpty() ? null : liberties)) != null) {
            return;
        }
        if (!overflows(state) && !state.isBroken()) {
            pending.add(state);
        } else if (breach == null) {
            breach = state;
        }
    }

    private static boolean overflows(ProofState state) {
        return state.step() != null && state.step().raised().size() > LONGEST_QUEUE;
    }
}
