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
 * long sum = CompiledGrammar.of(sums).parse("1 + (2 + 3)", evaluator);
 * }</pre>
 */
public final class CompiledGrammar {
    private final Limits limits;
    private final SymbolTable symbolTable;
    private final Lexer lexer;
    private final LalrTable table;

    private CompiledGrammar(Grammar grammar, Limits limits) {
        this.limits = limits;
        symbolTable = new SymbolTable(grammar);
        lexer = Lexer.of(grammar, symbolTable, new Budget(limits, "the lexer"));
        table = new LalrTable(new Lr0Items(grammar, symbolTable), new Budget(limits, "the LR(1) table"));
    }

    /**
     * Compiles one of Detent's built-in grammars, under the default limits.
     *
     * @throws IllegalArgumentException if the grammar has a conflict, or a rule that no finite text matches
     */
    public static CompiledGrammar of(Grammar grammar) {
        CompiledGrammar compiled = analyze(grammar, Limits.DEFAULT);
        if (!compiled.conflicts().isEmpty()) {
            throw new IllegalArgumentException("the grammar is not LALR(1): " + compiled.conflicts());
        }
        return compiled;
    }

    /**
     * Compiles a user's grammar, which may have conflicts.
     *
     * @throws IllegalArgumentException if the grammar has a rule that no finite text matches
     * @throws TooLargeException if a limit is exceeded
     */
    public static CompiledGrammar analyze(Grammar grammar, Limits limits) {
        List<String> unproductive = grammar.unproductiveRules();
        if (!unproductive.isEmpty()) {
            throw new IllegalArgumentException("no text matches " + MessageText.list(unproductive));
        }
        return new CompiledGrammar(grammar, limits);
    }

    public int lexerStates() {
        return lexer.states();
    }

    /**
     * Returns the number of states in the canonical LR(1) table. The table has no extra state for after the end of the
     * text.
     */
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
     * Passes each token of the text to the consumer, in order. Text that the grammar skips is left out.
     *
     * @throws SyntaxException at the first character that starts no token
     * @throws TooLargeException if the scanner's backtracking exceeds the limit on work
     */
    public void scan(String text, Consumer<Token> tokens) {
        Scanner scanner = new Scanner(lexer, symbolTable, text, new Budget(limits, "the text"));
        for (int terminal = scanner.advance(); terminal != SymbolTable.END; terminal = scanner.advance()) {
            if (terminal == Lexer.NO_MATCH) {
                throw scanner.unexpected("a token");
            }
            tokens.accept(scanner.token());
        }
    }

    /**
     * Parses the whole text, however deeply it nests, and returns the value that the reducer builds.
     *
     * @throws SyntaxException at the first token that the grammar does not allow at its position
     * @throws TooLargeException if long backtracking in the scanner and long series of reductions together exceed the
     *     limit on work
     * @throws IllegalStateException if the grammar has a conflict
     */
    public <T> T parse(String text, Reducer<T> reducer) {
        if (!table.conflicts().isEmpty()) {
            throw new IllegalStateException("a grammar with conflicts cannot parse");
        }
        Budget budget = new Budget(limits, "the text");
        return new Parser(table, budget).parse(new Scanner(lexer, symbolTable, text, budget), reducer);
    }
}
