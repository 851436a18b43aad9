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
 * How the declared states nest. They are numbered in written order, parents first, so those within a state are a range
 * of numbers.
 *
 * @param start where the start leads
 * @param isFlat whether every state is at the top level
 * @param historyStates by parent
 */
public record StateHierarchy(
        List<Member> members, List<Integer> start, boolean isFlat, Map<Integer, List<Integer>> historyStates) {
    /** Stands for the workflow itself, which holds the top-level states. */
    public static final int ROOT = -1;

    /**
     * One state's place.
     *
     * @param end the number after the last state within it
     * @param initial where entering it leads, or a history state's default; empty for a leaf or a parallel state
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

    /** Whether one state is within another, and not that one itself. */
    public boolean contains(int outer, int inner) {
        return outer < inner && inner < end(outer);
    }

    /** The children, history states included. */
    public IntStream children(int state) {
        return IntStream.iterate(state + 1, child -> child < end(state), this::end);
    }

    public List<Integer> histories(int state) {
        return historyStates.getOrDefault(state, List.of());
    }

    public boolean hasHistory() {
        return !historyStates.isEmpty();
    }

    /** The children that can be active. */
    public IntStream substates(int state) {
        return children(state).filter(child -> !isHistory(child));
    }

    /** The innermost state that is, or contains, both. */
    public int container(int one, int other) {
        int state = one;
        while (state != other && !contains(state, other)) {
            state = parent(state);
        }
        return state;
    }

    /** The state within which a transition leaves and enters states: SCXML's transition domain. */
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

    /** The leaves and all that contains them, ascending. */
    public List<Integer> active(List<Integer> leaves) {
        if (isFlat) {
            return leaves;
        }
        List<Integer> active = new ArrayList<>();
        int previous = ROOT;
        for (int leaf : leaves) {
            int at = active.size();
            // What has a lower number than the previous leaf and contains this one, contains that one too.
            for (int state = leaf; state > previous; state = parent(state)) {
                active.add(at, state);
            }
            previous = leaf;
        }
        return active;
    }

    /** Those of some ascending states that are within one. */
    public List<Integer> within(int outer, List<Integer> states) {
        return states.subList(position(states, outer + 1), position(states, end(outer)));
    }

    /** Whether the state is one of the ascending leaves, or contains one. */
    public boolean isActive(int state, List<Integer> leaves) {
        return position(leaves, state) < position(leaves, end(state));
    }

    /** Whether the state's active child is final, or all its regions are complete. */
    public boolean isComplete(int state, IntPredicate active) {
        return isParallel(state)
                ? substates(state).allMatch(region -> isComplete(region, active))
                : substates(state).anyMatch(child -> isFinal(child) && active.test(child));
    }

    /** Whether some states can be entered together: each pair is in different regions. */
    public boolean canCoexist(List<Integer> states) {
        // A history state enters its whole parent.
        int[] sorted = states.stream()
                .mapToInt(state -> isHistory(state) ? parent(state) : state)
                .sorted()
                .toArray();
        return IntStream.range(1, sorted.length).allMatch(i -> {
            int container = container(sorted[i - 1], sorted[i]);
            return container != sorted[i - 1] && isParallel(container);
        });
    }

    private static int position(List<Integer> ascending, int state) {
        int found = Collections.binarySearch(ascending, state);
        return found >= 0 ? found : -found - 1;
    }
}
