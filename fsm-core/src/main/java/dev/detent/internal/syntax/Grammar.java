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
 * Tokens and context-free rules. Immutable.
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

    /** In written order. */
    Map<String, Regex> tokens() {
        return tokens;
    }

    List<Regex> skips() {
        return skips;
    }

    /** In written order. The head of the first is the start. */
    public List<Production> productions() {
        return productions;
    }

    /** The rules that no finite text matches, in written order. Linear in the grammar. */
    public List<String> endlessRules() {
        return UnproductiveRules.of(productions);
    }

    /**
     * Each call checks its own arguments, so that a reader of files can say where a mistake is. A faulty pattern gives
     * a {@link SyntaxException} with an offset in that pattern, and too much of anything a {@link TooLargeException}.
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

        /** Names a pattern, for later ones to use as {@code {name}}. */
        public Builder define(String name, String pattern) {
            if (definitions.containsKey(name)) {
                throw new IllegalArgumentException(quote(name) + " is defined twice");
            }
            definitions.put(name, TokenPattern.parse(pattern, definitions, budget));
            return this;
        }

        /** Of matches of the same length a literal wins, then the earlier token, then what is skipped. */
        public Builder token(String name, String pattern) {
            if (tokens.containsKey(name) || heads.contains(name)) {
                throw new IllegalArgumentException(quote(name) + " is a token or a rule already");
            }
            tokens.put(name, consuming(pattern));
            return this;
        }

        /** Adds to what may stand between tokens. */
        public Builder skip(String pattern) {
            skips.add(consuming(pattern));
            return this;
        }

        /**
         * Adds alternatives to a rule. Each is symbols with spaces between, or empty. A symbol with no rule and no
         * token is a literal.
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

        private Regex consuming(String pattern) {
            Regex regex = TokenPattern.parse(pattern, definitions, budget);
            if (regex.nullable()) {
                throw new SyntaxException(
                        "the pattern matches the empty text; it must take at least one character", 0, pattern.length());
            }
            return regex;
        }
    }
}
