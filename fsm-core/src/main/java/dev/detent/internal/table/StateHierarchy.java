package dev.detent.internal.table;

import dev.detent.internal.definition.Nesting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The nesting of the declared states. States are numbered in written order, with each parent before its children, so
 * the descendants of a state are a range of numbers.
 *
 * @param start the initial states of the workflow
 * @param isFlat whether every state is at the top level
 * @param historyStates the history states of each parent, by the parent's number
 */
public record StateHierarchy(
        List<Member> members, List<Integer> start, boolean isFlat, Map<Integer, List<Integer>> historyStates) {
    /** Stands for the workflow itself, which contains the top-level states. */
    public static final int ROOT = -1;

    /**
     * The position of one state in the hierarchy.
     *
     * @param end the number that follows the state's last descendant, or the state itself if it has no descendants
     * @param initial the initial targets of the state, or the default of a history state; empty for a leaf or a
     *     parallel state
     */
    public record Member(int parent, int end, Nesting.Kind kind, boolean isFinal, List<Integer> initial) {}

    public StateHierarchy(List<Member> members, List<Integer> start) {
        this(
                members,
                start,
                members.stream().allMatch(member -> member.parent() == ROOT),
                IntStream.range(0, members.size())
                        .filter(state -> members.get(state).kind().isHistory())
                        .boxed()
                        .collect(Collectors.groupingBy(
                                state -> members.get(state).parent())));
    }

    public int parent(int state) {
        return members.get(state).parent();
    }

    public int end(int state) {
        return state == ROOT ? members.size() : members.get(state).end();
    }

    public Nesting.Kind kind(int state) {
        return state == ROOT ? Nesting.Kind.PLAIN : members.get(state).kind();
    }

    public List<Integer> initial(int state) {
        return state == ROOT ? start : members.get(state).initial();
    }

    public boolean isParallel(int state) {
        return kind(state) == Nesting.Kind.PARALLEL;
    }

    public boolean isHistory(int state) {
        return kind(state).isHistory();
    }

    public boolean isFinal(int state) {
        return members.get(state).isFinal();
    }

    public boolean isLeaf(int state) {
        return end(state) == state + 1 && !isHistory(state);
    }

    /** Returns whether {@code inner} is a descendant of {@code outer}. A state does not contain itself. */
    public boolean contains(int outer, int inner) {
        return outer < inner && inner < end(outer);
    }

    /** Returns whether the two states are the same, or one of them contains the other. */
    public boolean areOnOneBranch(int one, int other) {
        return one == other || contains(one, other) || contains(other, one);
    }

    /** Returns the children of a state, including its history states. */
    public IntStream children(int state) {
        return IntStream.iterate(state + 1, child -> child < end(state), this::end);
    }

    public List<Integer> histories(int state) {
        return historyStates.getOrDefault(state, List.of());
    }

    public boolean hasHistory() {
        return !historyStates.isEmpty();
    }

    /** Returns whether the chart can have more configurations than leaves. */
    public boolean hasRegionsOrHistory() {
        return members.stream().anyMatch(member -> member.kind() != Nesting.Kind.PLAIN);
    }

    /** Returns the children that can be active, which are all except the history states. */
    public IntStream substates(int state) {
        return children(state).filter(child -> !isHistory(child));
    }

    /** Returns the innermost state that is, or contains, each of the two states. */
    public int commonAncestor(int one, int other) {
        int state = one;
        while (state != other && !contains(state, other)) {
            state = parent(state);
        }
        return state;
    }

    /** Returns the state within which a transition exits and enters states. SCXML calls it the transition domain. */
    public int domain(int source, List<Integer> targets, boolean internal) {
        int state = internal ? source : parent(source);
        while (isParallel(state) || !containsAll(state, targets)) {
            state = parent(state);
        }
        return state;
    }

    private boolean containsAll(int outer, List<Integer> states) {
        for (int state : states) {
            if (!contains(outer, state)) {
                return false;
            }
        }
        return true;
    }

    /** Returns the given leaves and all their ancestors, in ascending order. */
    public List<Integer> active(List<Integer> leaves) {
        if (isFlat) {
            return leaves;
        }
        List<Integer> active = new ArrayList<>();
        int previous = ROOT;
        for (int leaf : leaves) {
            int at = active.size();
            // An ancestor with a lower number than the previous leaf also contains that leaf, so it is already listed.
            for (int state = leaf; state > previous; state = parent(state)) {
                active.add(at, state);
            }
            previous = leaf;
        }
        return active;
    }

    /** Returns those of the given states that are descendants of {@code outer}. The list must be in ascending order. */
    public List<Integer> within(int outer, List<Integer> states) {
        return states.subList(position(states, outer + 1), position(states, end(outer)));
    }

    /** Returns whether the state is one of the leaves, or contains one. The leaves must be in ascending order. */
    public boolean isActive(int state, List<Integer> leaves) {
        return position(leaves, state) < position(leaves, end(state));
    }

    /**
     * Returns whether the state's active child is final or, for a parallel state, whether all its regions are complete.
     */
    public boolean isComplete(int state, IntPredicate active) {
        return isParallel(state)
                ? substates(state).allMatch(region -> isComplete(region, active))
                : substates(state).anyMatch(child -> isFinal(child) && active.test(child));
    }

    /** Returns whether an instance has finished in these leaves, which are then all final states at the top level. */
    public boolean isDone(List<Integer> leaves) {
        return leaves.stream().allMatch(leaf -> isFinal(leaf) && parent(leaf) == ROOT);
    }

    /**
     * Returns whether these states are exactly the leaves that are active within a state at some time, as far as the
     * nesting is concerned. They must be in ascending order.
     */
    public boolean areLeavesOf(int outer, List<Integer> states) {
        return !states.isEmpty()
                && states.stream().allMatch(state -> isLeaf(state) && contains(outer, state))
                && canCoexist(states)
                && active(states).stream()
                        .filter(state -> state >= outer && isParallel(state))
                        .allMatch(state -> substates(state).allMatch(region -> isActive(region, states)));
    }

    /** Returns whether the states can be entered together: any two must be in different regions of a parallel state. */
    public boolean canCoexist(List<Integer> states) {
        // A history state enters its whole parent, so the parent is checked in its place.
        int[] sorted = states.stream()
                .mapToInt(state -> isHistory(state) ? parent(state) : state)
                .sorted()
                .toArray();
        return IntStream.range(1, sorted.length).allMatch(i -> {
            int container = commonAncestor(sorted[i - 1], sorted[i]);
            return container != sorted[i - 1] && isParallel(container);
        });
    }

    private static int position(List<Integer> ascending, int state) {
        int found = Collections.binarySearch(ascending, state);
        return found >= 0 ? found : -found - 1;
    }
}
