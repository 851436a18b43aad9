package dev.detent.internal.syntax;

import dev.detent.Limit;
import dev.detent.internal.diagnostic.Limits;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node of a parse tree. A list in the parsed text makes the tree as deep as the list is long, so no method of this
 * class recurses.
 */
public final class ParseTree {
    private static final String TOO_MANY_NODES = "the tree has more than %,d nodes";

    /** Receives the nodes of a tree. */
    public interface Visitor {
        /** Receives a rule's name with a null text, or a token's kind with the token's text. */
        void visit(String symbol, @Nullable String text, int depth);
    }

    private record Visit(ParseTree node, int depth) {}

    private final String symbol;

    /** The token's text, or null if this node stands for a rule. */
    private final @Nullable String text;

    private final List<ParseTree> children;

    private ParseTree(String symbol, @Nullable String text, List<ParseTree> children) {
        this.symbol = symbol;
        this.text = text;
        this.children = children;
    }

    /**
     * Parses the text and returns its tree. The method throws whatever {@link CompiledGrammar#parse} throws. Each node
     * for a rule counts against the limit on transitions.
     */
    static ParseTree of(CompiledGrammar grammar, String text, Limits limits) {
        return grammar.parse(text, new Reducer<>() {
            private long nodes;

            @Override
            public ParseTree token(Token token) {
                return new ParseTree(token.kind(), token.text(), List.of());
            }

            @Override
            public ParseTree reduce(Production production, List<ParseTree> children) {
                if (++nodes > limits.get(Limit.TRANSITIONS)) {
                    throw new TooLargeException(Limit.TRANSITIONS, limits, TOO_MANY_NODES);
                }
                return new ParseTree(production.head(), null, List.copyOf(children));
            }
        });
    }

    /** Visits each node, with its depth, before its children. */
    public void walk(Visitor visitor) {
        Deque<Visit> pending = new ArrayDeque<>();
        pending.push(new Visit(this, 0));
        while (!pending.isEmpty()) {
            Visit visit = pending.pop();
            visitor.visit(visit.node().symbol, visit.node().text, visit.depth());
            for (int index = visit.node().children.size() - 1; index >= 0; index--) {
                pending.push(new Visit(visit.node().children.get(index), visit.depth() + 1));
            }
        }
    }
}
