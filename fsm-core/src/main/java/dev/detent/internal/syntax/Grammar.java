package dev.detent.internal.syntax;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.automata.Regex;
import dev.detent.internal.diagnostic.Limits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;

/**
 * A grammar, made of token patterns and context-free rules. Immutable.
 *
 * <pre>{@code
 * Grammar sums = Grammar.builder()
 *         .define("digit", "[0-9]").token("num", "{digit}+").skip(" +")
 *         .rule("E", "E + T", "T").rule("T", "num", "( E )")
 *         .build();
 * }</pre>
 */
public final class Grammar {
    private final Map<String, Regex> tokens;
    private final List<Regex> skips;
    private final List<Production> productions;

    private Grammar(Builder builder) {
        tokens = Collections.unmodifiableMap(new LinkedHashMap<>(builder.tokens));
        skips = List.copyOf(builder.skips);
        productions = List.copyOf(builder.productions);
    }

    public static Builder builder() {
        return builder(Limits.DEFAULT);
    }

    public static Builder builder(Limits limits) {
        return new Builder(new Budget(limits, "the grammar"));
    }

    /** Returns the pattern of each token by name, in written order. */
    Map<String, Regex> tokens() {
        return tokens;
    }

    List<Regex> skips() {
        return skips;
    }

    /** Returns the productions in written order. The head of the first production is the start rule. */
    public List<Production> productions() {
        return productions;
    }

    /** Returns the rules that no finite text matches, in written order. Takes time linear in the grammar. */
    public List<String> unproductiveRules() {
        return UnproductiveRules.of(productions);
    }

    /**
     * Builds a grammar. Each method checks its own arguments, so that code which reads a grammar file can say where a
     * mistake is. A malformed pattern throws a {@link SyntaxException} with an offset in that pattern, and exceeding a
     * limit throws a {@link TooLargeException}.
     */
    public static final class Builder {
        private final Budget budget;
        private final Map<String, Regex> definitions = new LinkedHashMap<>();
        private final Map<String, Regex> tokens = new LinkedHashMap<>();
        private final List<Regex> skips = new ArrayList<>();
        private final List<Production> productions = new ArrayList<>();
        private final Set<String> heads = new HashSet<>();

        private Builder(Budget budget) {
            this.budget = budget;
        }

        /** Names a pattern, so that later patterns can refer to it as {@code {name}}. */
        public Builder define(String name, String pattern) {
            if (definitions.containsKey(name)) {
                throw new IllegalArgumentException(quote(name) + " is defined twice");
            }
            definitions.put(name, TokenPattern.parse(pattern, definitions, budget));
            return this;
        }

        /**
         * Adds a token. When several matches have the same length, a literal wins over a token, an earlier token wins
         * over a later one, and any token wins over skipped text.
         */
        public Builder token(String name, String pattern) {
            if (tokens.containsKey(name) || heads.contains(name)) {
                throw new IllegalArgumentException(quote(name) + " is a token or a rule already");
            }
            tokens.put(name, parseNonEmpty(pattern));
            return this;
        }

        /** Adds a pattern for text that is skipped between tokens, such as white space. */
        public Builder skip(String pattern) {
            skips.add(parseNonEmpty(pattern));
            return this;
        }

        /**
         * Adds alternatives to a rule. Each alternative is a list of symbols separated by spaces, and may be empty. A
         * symbol that names neither a rule nor a token is a literal.
         */
        public Builder rule(String head, String... alternatives) {
            if (tokens.containsKey(head)) {
                throw new IllegalArgumentException(quote(head) + " is a token already");
            }
            if (alternatives.length == 0) {
                throw new IllegalArgumentException(quote(head) + " has no alternative");
            }
            heads.add(head);
            for (String alternative : alternatives) {
                StringTokenizer symbols = new StringTokenizer(alternative);
                budget.addEdges(1L + symbols.countTokens());
                List<String> body = new ArrayList<>();
                while (symbols.hasMoreTokens()) {
                    body.add(symbols.nextToken());
                }
                productions.add(new Production(head, body));
            }
            return this;
        }

        public Grammar build() {
            if (productions.isEmpty()) {
                throw new IllegalArgumentException("a grammar needs a rule");
            }
            return new Grammar(this);
        }

        private Regex parseNonEmpty(String pattern) {
            Regex regex = TokenPattern.parse(pattern, definitions, budget);
            if (regex.nullable()) {
                throw new SyntaxException(
                        "the pattern matches the empty text; it must take at least one character", 0, pattern.length());
            }
            return regex;
        }
    }
}
