package dev.detent.internal.table;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The states that are entered on the way to some targets, and below them: SCXML's entry set, found from the top down.
 */
public final class EntrySet {
    private final StateHierarchy tree;
    private final Configuration remembered;
    private final TreeSet<Integer> targets = new TreeSet<>();
    private final List<Integer> entered = new ArrayList<>();
    private final Set<Integer> defaulted = new HashSet<>();

    /** @param remembered gives the history */
    public EntrySet(StateHierarchy tree, List<Integer> written, Configuration remembered) {
        this.tree = tree;
        this.remembered = remembered;
        aimAt(written);
    }

    /** The written targets, with what each history state stands for in its place. Call before {@link #enterWithin}. */
    public List<Integer> effectiveTargets() {
        return List.copyOf(targets);
    }

    /** Enters what lies between the domain and the leaves. Gives those states, ascending. */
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

    /** Whether a state's {@code initial}, or a history state's default, was followed. */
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
