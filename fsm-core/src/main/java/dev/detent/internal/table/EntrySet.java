package dev.detent.internal.table;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Computes SCXML's entry set from the top down: the states that are entered on the path to a transition's targets, and
 * the states that are entered below those targets.
 */
public final class EntrySet {
    private final StateHierarchy tree;
    private final Configuration remembered;
    private final TreeSet<Integer> targets = new TreeSet<>();
    private final List<Integer> entered = new ArrayList<>();
    private final Set<Integer> defaulted = new HashSet<>();

    /**
     * Creates the entry set for a list of targets.
     *
     * @param declaredTargets the targets as they were written, which may include history states
     * @param history the configuration that supplies the values of the history states
     */
    public EntrySet(StateHierarchy hierarchy, List<Integer> declaredTargets, Configuration history) {
        this.tree = hierarchy;
        this.remembered = history;
        aimAt(declaredTargets);
    }

    /**
     * Returns the declared targets, with each history state replaced by the states that it stands for. This method must
     * be called before {@link #enterWithin}.
     */
    public List<Integer> effectiveTargets() {
        return List.copyOf(targets);
    }

    /** Enters the states below the domain, down to the leaves, and returns those states in ascending order. */
    public List<Integer> enterWithin(int domain) {
        if (tree.isParallel(domain)) {
            tree.substates(domain).forEach(this::enter);
            return entered;
        }
        Integer next = targets.higher(domain);
        if (next == null || !tree.contains(domain, next)) {
            defaulted.add(domain);
            aimAt(tree.initial(domain));
            next = requireNonNull(targets.higher(domain));
        }
        int child = next;
        while (tree.parent(child) != domain) {
            child = tree.parent(child);
        }
        enter(child);
        return entered;
    }

    /** Returns whether the state's {@code initial} was followed or, for a history state, whether its default was. */
    public boolean tookDefaultOf(int state) {
        return defaulted.contains(state);
    }

    private void enter(int state) {
        entered.add(state);
        if (!tree.isLeaf(state)) {
            enterWithin(state);
        }
    }

    private void aimAt(List<Integer> states) {
        for (int state : states) {
            if (tree.isHistory(state)) {
                remembered.historyValueOf(state).ifPresentOrElse(targets::addAll, () -> {
                    defaulted.add(state);
                    aimAt(tree.initial(state));
                });
            } else {
                targets.add(state);
            }
        }
    }
}
