package dev.detent.internal.cli;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.detent.Limit;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.json.JsonValues;
import dev.detent.internal.syntax.CompiledGrammar;
import dev.detent.internal.syntax.Production;
import dev.detent.internal.syntax.Reducer;
import dev.detent.internal.syntax.Token;
import dev.detent.internal.syntax.TooLargeException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A node of a parse tree. A list in the parsed text makes the tree as deep as the list is long, so no method of this
 * class recurses.
 */
final class ParseTree {
    /**
     * The deepest level that is shown by indentation. A deeper line gives its depth as a number, because the size of
     * the listing would otherwise be quadratic.
     */
    private static final int MAX_INDENT = 40;

    private static final String TOO_MANY_NODES = "the tree has more than %,d nodes";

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

    /** Returns a token as the listings show it: the text in quotes, after the token's kind unless it is a literal. */
    static String describe(String kind, String text) {
        return (kind.equals(text) ? "" : kind + " ") + MessageText.quote(text);
    }

    void lines(Consumer<String> out) {
        walk((node, depth) -> out.accept("  ".repeat(1 + Math.min(depth, MAX_INDENT))
                + (depth > MAX_INDENT ? "[" + depth + "] " : "")
                + (node.text == null ? node.symbol : describe(node.symbol, node.text))));
    }

    JsonValues.Raw json() {
        JsonText json = new JsonText();
        walk(json::add);
        json.closeTo(0);
        return new JsonValues.Raw(json.out.toString());
    }

    /** Visits each node, with its depth, before its children. */
    private void walk(ObjIntConsumer<ParseTree> visitor) {
        Deque<Visit> pending = new ArrayDeque<>();
        pending.push(new Visit(this, 0));
        while (!pending.isEmpty()) {
            Visit visit = pending.pop();
            visitor.accept(visit.node(), visit.depth());
            for (int index = visit.node().children.size() - 1; index >= 0; index--) {
                pending.push(new Visit(visit.node().children.get(index), visit.depth() + 1));
            }
        }
    }

    /** Builds nested JSON from the nodes of a tree, which arrive in preorder with their depths. */
    private static final class JsonText {
        private final StringBuilder out = new StringBuilder();
        private int open;

        void add(ParseTree node, int depth) {
            closeTo(depth);
            if (depth > 0 && out.charAt(out.length() - 1) != '[') {
                out.append(',');
            }
            if (node.text == null) {
                string("{\"rule\":", node.symbol).append(",\"children\":[");
                open++;
            } else {
                string("{\"kind\":", node.symbol);
                string(",\"text\":", node.text).append('}');
            }
        }

        void closeTo(int depth) {
            out.append("]}".repeat(open - depth));
            open = depth;
        }

        private StringBuilder string(String before, String value) {
            JsonStringEncoder.getInstance()
                    .quoteAsString(value, out.append(before).append('"'));
            return out.append('"');
        }
    }
}
