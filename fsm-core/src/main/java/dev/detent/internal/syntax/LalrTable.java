package dev.detent.internal.syntax;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The LALR(1) table, made by merging the canonical LR(1) states that have equal cores (DeRemer, 1969). Immutable.
 *
 * <p>A merged state has the edges of its core, and reduces on the union of its members' lookaheads. Merging can add a
 * reduce/reduce conflict, but never a shift/reduce conflict, because shifts depend on the core alone.
 */
final class LalrTable {
    static final int NONE = -1;

    private final Lr0Items items;
    private final List<Lr0State> cores;
    private final int canonicalStates;

    /** The terminals to reduce on, indexed by state and then by the state's complete items. */
    private final BitSet[][] lookaheads;

    private final List<ParserConflict> conflicts = new ArrayList<>();

    LalrTable(Lr0Items items, Budget budget) {
        this.items = items;
        cores = Lr0State.all(items, budget);
        List<CanonicalLr.ItemSet> canonical = CanonicalLr.states(items, cores, budget);
        canonicalStates = canonical.size();
        lookaheads = new BitSet[cores.size()][];
        for (int state = 0; state < lookaheads.length; state++) {
            lookaheads[state] = FirstSets.emptySets(cores.get(state).complete.length);
        }
        BitSet[] contestedBefore = FirstSets.emptySets(cores.size());
        for (CanonicalLr.ItemSet member : canonical) {
            BitSet[] merged = lookaheads[member.core()];
            for (int index = 0; index < merged.length; index++) {
                merged[index].or(member.lookaheads().get(index));
            }
            if (merged.length > 1) {
                contestedBefore[member.core()].or(overlap(member.lookaheads()));
            }
        }
        for (int state = 0; state < lookaheads.length; state++) {
            BitSet contested = conflictingTerminals(state);
            for (int on = contested.nextSetBit(0); on >= 0; on = contested.nextSetBit(on + 1)) {
                budget.addWork(cores.get(state).items.length);
                ParserConflict conflict =
                        conflict(state, on, shift(state, on) == NONE && !contestedBefore[state].get(on));
                budget.addEdges(
                        conflict.shifts().size() + (long) conflict.reductions().size());
                conflicts.add(conflict);
            }
        }
    }

    /** Returns the terminals that are in two or more of the sets. */
    private static BitSet overlap(List<BitSet> sets) {
        BitSet seen = new BitSet();
        BitSet twice = new BitSet();
        for (BitSet set : sets) {
            BitSet both = (BitSet) set.clone();
            both.and(seen);
            twice.or(both);
            seen.or(set);
        }
        return twice;
    }

    private BitSet conflictingTerminals(int state) {
        List<BitSet> actions = new ArrayList<>(List.of(lookaheads[state]));
        if (!actions.isEmpty()) {
            BitSet shifted = new BitSet();
            for (int symbol : cores.get(state).symbols) {
                if (!items.isRule(symbol)) {
                    shifted.set(symbol);
                }
            }
            actions.add(shifted);
        }
        return overlap(actions);
    }

    private ParserConflict conflict(int state, int terminal, boolean fromMerge) {
        Lr0State core = cores.get(state);
        List<Production> shifts = new ArrayList<>();
        int previous = NONE;
        for (int item : core.items) {
            if (items.next(item) == terminal && items.productionOf(item) != previous) {
                previous = items.productionOf(item);
                shifts.add(items.production(previous));
            }
        }
        List<Production> reductions = new ArrayList<>();
        for (int index = 0; index < core.complete.length; index++) {
            if (lookaheads[state][index].get(terminal)) {
                reductions.add(items.production(items.productionOf(core.items[core.complete[index]])));
            }
        }
        SymbolTable symbolTable = items.symbolTable();
        return new ParserConflict(
                state,
                symbolTable.name(terminal),
                symbolTable.describe(terminal),
                List.copyOf(shifts),
                List.copyOf(reductions),
                fromMerge);
    }

    Lr0Items items() {
        return items;
    }

    int states() {
        return cores.size();
    }

    int canonicalStates() {
        return canonicalStates;
    }

    List<ParserConflict> conflicts() {
        return conflicts;
    }

    /**
     * Returns the state that follows a terminal or a rule, or {@link #NONE} if the state has no edge on that symbol.
     */
    int shift(int state, int symbol) {
        return cores.get(state).next(symbol);
    }

    /** Returns the production to reduce by when the terminal comes next, or {@link #NONE} if there is none. */
    int reduction(int state, int terminal) {
        Lr0State core = cores.get(state);
        for (int index = 0; index < core.complete.length; index++) {
            if (lookaheads[state][index].get(terminal)) {
                return items.productionOf(core.items[core.complete[index]]);
            }
        }
        return NONE;
    }
}
