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
    private final StateHierarchy hierarchy;
    private final Configuration history;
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
        this.hierarchy = hierarchy;
        this.history = history;
        addTargets(declaredTargets);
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
        if (hierarchy.isParallel(domain)) {
            hierarchy.substates(domain).forEach(this::enter);
            return entered;
        }
        Integer next = targets.higher(domain);
        if (next == null || !hierarchy.contains(domain, next)) {
            defaulted.add(domain);
            addTargets(hierarchy.initial(domain));
            next = requireNonNull(targets.higher(domain));
        }
        int child = next;
        while (hierarchy.parent(child) != domain) {
            child = hierarchy.parent(child);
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
        if (!hierarchy.isLeaf(state)) {
            enterWithin(state);
        }
    }

    private void addTargets(List<Integer> states) {
        for (int state : states) {
            if (hierarchy.isHistory(state)) {
                history.historyValueOf(state).ifPresentOrElse(targets::addAll, () -> {
                    defaulted.add(state);
                    addTargets(hierarchy.initial(state));
                });
            } else {
                targets.add(state);
            }
        }
    }
}
