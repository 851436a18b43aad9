package dev.detent.internal.automata;

import java.util.Arrays;

/** Disjoint sets, with union by size and path halving: amortized inverse-Ackermann time for each call. */
public final class UnionFind {
    /** For each element, its parent; for a root, the negated size of its set. */
    private final int[] parent;

    public UnionFind(int elements) {
        parent = new int[elements];
        Arrays.fill(parent, -1);
    }

    /** Merges the sets of two elements, and returns whether the elements were in different sets. */
    public boolean union(int left, int right) {
        int leftRoot = find(left);
        int rightRoot = find(right);
        if (leftRoot == rightRoot) {
            return false;
        }
        int larger = parent[leftRoot] <= parent[rightRoot] ? leftRoot : rightRoot;
        int smaller = larger == leftRoot ? rightRoot : leftRoot;
        parent[larger] += parent[smaller];
        parent[smaller] = larger;
        return true;
    }

    /** Returns the element that stands for the set of the given one. */
    public int find(int element) {
        int node = element;
        while (parent[node] >= 0) {
            int grandparent = parent[parent[node]];
            if (grandparent >= 0) {
                parent[node] = grandparent;
            }
            node = parent[node];
        }
        return node;
    }
}
