package dev.detent.internal.automata;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.ObjIntConsumer;

/**
 * Turns regular expressions into an NFA (Thompson, 1968), in the form of Aho, Lam, Sethi and Ullman, "Compilers",
 * section 3.7.4, except that a choice may have any number of branches.
 *
 * <p>The construction works from the top down: each subexpression is built between two states that already exist. A
 * subexpression never adds an edge into its first state or out of its last state, so adjacent subexpressions can share
 * a state.
 */
public final class Thompson {
    /** The state that every expression starts in. */
    public static final int START = 0;

    private record Span(Regex regex, int from, int to) {}

    private final SymbolClasses classes;
    private final AutomatonLimits limits;
    private final ObjIntConsumer<Regex> leafListener;
    private final Nfa.Builder nfa = Nfa.builder();
    private final Deque<Span> pending = new ArrayDeque<>();
    private long edges;

    private Thompson(SymbolClasses classes, AutomatonLimits limits, ObjIntConsumer<Regex> leafListener) {
        this.classes = classes;
        this.limits = limits;
        this.leafListener = leafListener;
    }

    /**
     * Returns the accepting state of the expression with this index. The accepting states are numbered directly after
     * {@link #START}.
     */
    public static int accepting(int index) {
        return index + 1;
    }

    /**
     * Returns one NFA for all the expressions, whose edges are labelled with symbol classes. Takes time linear in the
     * result.
     *
     * @throws BudgetExceededException if the limit on states would be exceeded; this is checked before anything is
     *     built
     * @throws TooManyEdgesException if the limit on edges is exceeded
     */
    public static Nfa construct(List<Regex> expressions, SymbolClasses classes, AutomatonLimits limits) {
        return construct(expressions, classes, limits, (leaf, state) -> {});
    }

    /**
     * Returns one NFA for all the expressions, and tells the listener which state reads each leaf (a set of symbols). A
     * leaf in a repetition is reported once for each copy. If there is only one expression, no state reads more than
     * one leaf.
     */
    public static Nfa construct(
            List<Regex> expressions,
            SymbolClasses classes,
            AutomatonLimits limits,
            ObjIntConsumer<Regex> leafListener) {
        long states = 1;
        for (Regex regex : expressions) {
            states += regex.states() - 1;
        }
        limits.requireStates(states);
        Thompson construction = new Thompson(classes, limits, leafListener);
        construction.nfa.addStates(1 + expressions.size());
        for (int index = 0; index < expressions.size(); index++) {
            construction.pending.add(new Span(expressions.get(index), START, accepting(index)));
        }
        while (!construction.pending.isEmpty()) {
            Span span = construction.pending.pop();
            construction.buildBetween(span.regex(), span.from(), span.to());
        }
        return construction.nfa.build();
    }

    private void buildBetween(Regex regex, int from, int to) {
        if (regex.isSymbolSet()) {
            int[] symbols = classes.classesIn(regex.symbols());
            edges += symbols.length;
            limits.requireEdges(edges);
            leafListener.accept(regex, from);
            for (int symbol : symbols) {
                nfa.edge(from, symbol, to);
            }
        } else if (regex.kind() == Regex.Kind.CHOICE) {
            for (Regex branch : regex.parts()) {
                buildWithOwnStates(branch, from, to);
            }
        } else if (regex.length() == 0) {
            nfa.epsilon(from, to);
        } else {
            buildSequence(regex, from, to);
        }
    }

    private void buildSequence(Regex regex, int from, int to) {
        int at = from;
        for (int index = 0; index < regex.length(); index++) {
            int next = index == regex.length() - 1 ? to : nfa.addState();
            if (regex.mayEndBefore(index)) {
                nfa.epsilon(at, to);
            }
            if (regex.loopsAt(index)) {
                Span body = buildWithOwnStates(regex.part(index), at, next);
                nfa.epsilon(body.to(), body.from());
            } else {
                pending.push(new Span(regex.part(index), at, next));
            }
            at = next;
        }
    }

    /**
     * Queues the part to be built between two new states, joins those states to {@code from} and {@code to} by epsilon
     * edges, and returns them.
     */
    private Span buildWithOwnStates(Regex part, int from, int to) {
        Span span = new Span(part, nfa.addState(), nfa.addState());
        nfa.epsilon(from, span.from());
        nfa.epsilon(span.to(), to);
        pending.push(span);
        return span;
    }
}
