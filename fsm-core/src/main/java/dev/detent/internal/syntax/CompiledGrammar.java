package dev.detent.internal.syntax;

import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.MessageText;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/**
 * A grammar's lexer and LALR(1) table. Immutable, and so safe to share between threads.
 *
 * <pre>{@code
 * long sum = Language.of(sums).parse("1 + (2 + 3)", evaluator);
 * }</pre>
 */
public final class CompiledGrammar {
    private final Limits limits;
    private final SymbolTable vocabulary;
    private final Lexer lexer;
    private final LalrTable table;

    private CompiledGrammar(Grammar grammar, Limits limits) {
        this.limits = limits;
        vocabulary = new SymbolTable(grammar);
        lexer = Lexer.of(grammar, vocabulary, new Budget(limits, "the lexer"));
        table = new LalrTable(new Lr0Items(grammar, vocabulary), new Budget(limits, "the LR(1) table"));
    }

    /**
     * For a grammar that is built in.
     *
     * @throws IllegalArgumentException if it has a conflict or an endless rule
     */
    public static CompiledGrammar of(Grammar grammar) {
        CompiledGrammar language = analyze(grammar, Limits.DEFAULT);
        if (!language.conflicts().isEmpty()) {
            throw new IllegalArgumentException("the grammar is not LALR(1): " + language.conflicts());
        }
        return language;
    }

    /**
     * For a user's grammar, which may have conflicts.
     *
     * @throws IllegalArgumentException if it has an endless rule
     * @throws TooLargeException past a limit
     */
    public static CompiledGrammar analyze(Grammar grammar, Limits limits) {
        List<String> endless = grammar.endlessRules();
        if (!endless.isEmpty()) {
            throw new IllegalArgumentException("no text matches " + MessageText.list(endless));
        }
        return new CompiledGrammar(grammar, limits);
    }

    public int lexerStates() {
        return lexer.states();
    }

    /** The states of the canonical LR(1) table. There is none for after the end of the text. */
    public int lr1States() {
        return table.canonicalStates();
    }

    public int lalrStates() {
        return table.states();
    }

    public List<ParserConflict> conflicts() {
        return Collections.unmodifiableList(table.conflicts());
    }

    /**
     * Hands over the text's tokens, without what is skipped.
     *
     * @throws SyntaxException at the first character that starts no token
     * @throws TooLargeException if retractions pass the limit on work
     */
    public void scan(String text, Consumer<Token> tokens) {
        Scanner scanner = new Scanner(lexer, vocabulary, text, new Budget(limits, "the text"));
        for (int terminal = scanner.advance(); terminal != SymbolTable.END; terminal = scanner.advance()) {
            if (terminal == Lexer.NOTHING) {
                throw scanner.unexpected("a token");
            }
            tokens.accept(scanner.token());
        }
    }

    /**
     * Parses the whole text, however deeply it nests.
     *
     * @throws SyntaxException at the first token that cannot come where it does
     * @throws TooLargeException if long retractions or long runs of reductions add up to the limit on work
     * @throws IllegalStateException if the grammar has a conflict
     */
    public <T> T parse(String text, Reducer<T> reducer) {
        if (!table.conflicts().isEmpty()) {
            throw new IllegalStateException("a grammar with conflicts cannot parse");
        }
        Budget budget = new Budget(limits, "the text");
        return new Parser(table, budget).parse(new Scanner(lexer, vocabulary, text, budget), reducer);
    }
}
