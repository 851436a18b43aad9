package dev.detent.internal.automata;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The alphabet, grouped into classes for some given expressions. Two symbols are in the same class if every symbol set
 * in those expressions contains both or neither. Immutable.
 *
 * <p>The edges of an automaton are labelled with classes, so {@code [^"]} costs one edge and not a million. The ends of
 * all ranges cut the alphabet into intervals, and each set then splits the classes that it covers only in part. Classes
 * are numbered in order of their lowest symbol.
 */
public final class SymbolClasses {
    /** Interval {@code i} spans {@code cuts[i]} to {@code cuts[i + 1]}, exclusive. The last cut ends the alphabet. */
    private final int[] cuts;

    private final Partition intervals;
    private final Map<SymbolSet, int[]> classesOfSet = new HashMap<>();

    private SymbolClasses(Set<SymbolSet> sets, int alphabet, AutomatonLimits limits) {
        cuts = cuts(sets, alphabet);
        RefinablePartition partition = new RefinablePartition(new int[cuts.length - 1]);
        long work = 0;
        for (SymbolSet set : sets) {
            int[] covered = intervalsIn(set);
            work += covered.length;
            limits.requireWork(work);
            for (int interval : covered) {
                partition.mark(interval);
            }
            partition.split();
        }
        intervals = partition.toPartition();
        for (SymbolSet set : sets) {
            IntList classes = new IntList();
            for (int interval : intervalsIn(set)) {
                if (intervals.representative(intervals.blockOf(interval)) == interval) {
                    classes.add(intervals.blockOf(interval));
                }
            }
            classesOfSet.put(set, classes.toArray());
        }
    }

    /**
     * Returns the classes of the symbols below {@code alphabet}. The work counted is the total number of intervals in
     * the distinct symbol sets.
     *
     * @throws BudgetExceededException if the limit on work is exceeded
     */
    public static SymbolClasses of(List<Regex> expressions, int alphabet, AutomatonLimits limits) {
        Set<SymbolSet> sets = new LinkedHashSet<>();
        Set<Regex> seen = new HashSet<>();
        Deque<Regex> pending = new ArrayDeque<>(expressions);
        while (!pending.isEmpty()) {
            Regex regex = pending.pop();
            if (seen.add(regex)) {
                if (regex.isSymbolSet()) {
                    sets.add(regex.symbols());
                }
                for (Regex part : regex.parts()) {
                    pending.push(part);
                }
            }
        }
        return new SymbolClasses(sets, alphabet, limits);
    }

    private static int[] cuts(Set<SymbolSet> sets, int alphabet) {
        IntList marks = new IntList();
        marks.add(0);
        marks.add(alphabet);
        for (SymbolSet set : sets) {
            for (int range = 0; range < set.ranges(); range++) {
                marks.add(Math.min(alphabet, set.start(range)));
                marks.add(Math.min(alphabet, set.end(range)));
            }
        }
        marks.sort();
        IntList cuts = new IntList();
        for (int index = 0; index < marks.size(); index++) {
            if (index == 0 || marks.get(index) != marks.get(index - 1)) {
                cuts.add(marks.get(index));
            }
        }
        return cuts.toArray();
    }

    private int[] intervalsIn(SymbolSet set) {
        IntList covered = new IntList();
        for (int range = 0; range < set.ranges(); range++) {
            for (int at = intervalOf(set.start(range)); at < cuts.length - 1 && cuts[at] < set.end(range); at++) {
                covered.add(at);
            }
        }
        return covered.toArray();
    }

    private int intervalOf(int symbol) {
        int found = Arrays.binarySearch(cuts, symbol);
        return found >= 0 ? found : -found - 2;
    }

    public int count() {
        return intervals.blocks();
    }

    /** Returns the class of a symbol, which must be in the alphabet. Takes O(log intervals). */
    public int classOf(int symbol) {
        return intervals.blockOf(intervalOf(symbol));
    }

    /**
     * Returns, in ascending order, the classes that make up one of the expressions' symbol sets. The array is shared
     * and must not be changed.
     */
    int[] classesIn(SymbolSet set) {
        int[] classes = classesOfSet.get(set);
        if (classes == null) {
            throw new IllegalArgumentException("the classes were made for other expressions");
        }
        return classes;
    }

    /**
     * Returns a copy of the DFA in which each edge on a class is replaced by an edge on each symbol of the class.
     *
     * @throws TooManyEdgesException if the limit on edges is exceeded
     */
    public Dfa expand(Dfa overClasses, AutomatonLimits limits) {
        List<IntList> members = new ArrayList<>();
        while (members.size() < count()) {
            members.add(new IntList());
        }
        for (int symbol = 0; symbol < cuts[cuts.length - 1]; symbol++) {
            members.get(classOf(symbol)).add(symbol);
        }
        long edges = 0;
        for (int edge = 0; edge < overClasses.edges(); edge++) {
            edges += members.get(overClasses.symbol(edge)).size();
        }
        limits.requireEdges(edges);
        Dfa.Builder expanded = Dfa.builder();
        expanded.addStates(overClasses.states());
        for (int state = 0; state < overClasses.states(); state++) {
            for (int edge = overClasses.firstEdge(state); edge < overClasses.endEdge(state); edge++) {
                IntList symbols = members.get(overClasses.symbol(edge));
                for (int index = 0; index < symbols.size(); index++) {
                    expanded.edge(state, symbols.get(index), overClasses.target(edge));
                }
            }
        }
        return expanded.build();
    }
}
