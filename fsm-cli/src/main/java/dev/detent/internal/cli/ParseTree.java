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

/** A node of a parse tree. A list makes the tree as deep as it is long, so nothing here recurses. */
final class ParseTree {
    /** Past this depth a line gives its depth as a number, or the listing would be quadratic. */
    private static final int MAX_INDENT = 40;

    private static final String TOO_MANY_NODES = "the tree has more than %,d nodes";

    private record Visit(ParseTree node, int depth) {}

    private final String symbol;

    /** Null for a rule. */
    private final @Nullable String text;

    private final List<ParseTree> children;

    private ParseTree(String symbol, @Nullable String text, List<ParseTree> children) {
        this.symbol = symbol;
        this.text = text;
        this.children = children;
    }

    /** Throws what {@link CompiledGrammar#parse} does. Each node for a rule counts as a transition. */
    static ParseTree of(CompiledGrammar language, String text, Limits limits) {
        return language.parse(text, new Reducer<>() {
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

    /** A token as the listings have it: a literal in quotes, and any other with its kind first. */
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

    /** Nests the nodes of a walk again, by their depths. */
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
