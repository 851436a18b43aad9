package dev.detent.internal.automata;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.ObjIntConsumer;

/**
 * Turns regular expressions into an NFA (Thompson, 1968), in the form of Aho, Lam, Sethi and Ullman, "Compilers",
 * section 3.7.4, save that a choice has any number of branches.
 *
 * <p>It works from the top down: each part is laid between two states that exist already. A part never adds an edge
 * into its first state or out of its last, which is why neighbours can share one.
 */
public final class Thompson {
    /** The state that every expression starts in. */
    public static final int START = 0;

    private record Span(Regex regex, int from, int to) {}

    private final SymbolClasses classes;
    private final AutomatonLimits bounds;
    private final ObjIntConsumer<Regex> leafListener;
    private final Nfa.Builder nfa = Nfa.builder();
    private final Deque<Span> pending = new ArrayDeque<>();
    private long edges;

    private Thompson(SymbolClasses classes, AutomatonLimits bounds, ObjIntConsumer<Regex> leafListener) {
        this.classes = classes;
        this.bounds = bounds;
        this.leafListener = leafListener;
    }

    /** The state that accepts the expression with this index. These states come straight after {@link #START}. */
    public static int accepting(int index) {
        return index + 1;
    }

    /**
     * One NFA for all the expressions, with edges on classes. Linear in the result.
     *
     * @throws BudgetExceededException past the bound on states, before anything is built
     * @throws TooManyEdgesException past the bound on edges
     */
    public static Nfa construct(List<Regex> expressions, SymbolClasses classes, AutomatonLimits bounds) {
        return construct(expressions, classes, bounds, (leaf, state) -> {});
    }

    /**
     * Builds the same NFA, and tells the listener which state reads each set of symbols. A set in a repetition is
     * reported once for each copy. Of a single expression, no state reads more than one set.
     */
    public static Nfa construct(
            List<Regex> expressions,
            SymbolClasses classes,
            AutomatonLimits bounds,
            ObjIntConsumer<Regex> leafListener) {
        long states = 1;
        for (Regex regex : expressions) {
            states += regex.states() - 1;
        }
        bounds.requireStates(states);
        Thompson construction = new Thompson(classes, bounds, leafListener);
        construction.nfa.addStates(1 + expressions.size());
        for (int index = 0; index < expressions.size(); index++) {
            construction.pending.add(new Span(expressions.get(index), START, accepting(index)));
        }
        while (!construction.pending.isEmpty()) {
            Span span = construction.pending.pop();
            construction.lay(span.regex(), span.from(), span.to());
        }
        return construction.nfa.build();
    }

    private void lay(Regex regex, int from, int to) {
        if (regex.isSymbolSet()) {
            int[] symbols = classes.classesIn(regex.symbols());
            edges += symbols.length;
            bounds.requireEdges(edges);
            leafListener.accept(regex, from);
            for (int symbol : symbols) {
                nfa.edge(from, symbol, to);
            }
        } else if (regex.kind() == Regex.Kind.CHOICE) {
            for (Regex branch : regex.parts()) {
                enclose(branch, from, to);
            }
        } else if (regex.length() == 0) {
            nfa.epsilon(from, to);
        } else {
            chain(regex, from, to);
        }
    }

    private void chain(Regex regex, int from, int to) {
        int at = from;
        for (int index = 0; index < regex.length(); index++) {
            int next = index == regex.length() - 1 ? to : nfa.addState();
            if (regex.mayEndBefore(index)) {
                nfa.epsilon(at, to);
            }
            if (regex.loopsAt(index)) {
                Span body = enclose(regex.part(index), at, next);
                nfa.epsilon(body.to(), body.from());
            } else {
                pending.push(new Span(regex.part(index), at, next));
            }
            at = next;
        }
    }

    /** Gives the part two states of its own. */
    private Span enclose(Regex part, int from, int to) {
        Span span = new Span(part, nfa.addState(), nfa.addState());
        nfa.epsilon(from, span.from());
        nfa.epsilon(span.to(), to);
        pending.push(span);
        return span;
    }
}
