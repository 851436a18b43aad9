package dev.detent.internal.syntax;

import java.util.ArrayList;
import java.util.List;

/**
 * A grammar's LR(0) items, numbered so that moving the dot over a symbol adds one to the item's number. Immutable.
 *
 * <p>Production 0 is added to the grammar: its body is the start rule, and reducing by it accepts the text.
 */
final class Lr0Items {
    static final int ACCEPT = 0;

    /** The result of {@link #next} for an item whose dot is at the end. */
    static final int COMPLETE = -1;

    private final SymbolTable symbolTable;
    private final List<Production> productions = new ArrayList<>();
    private final int[] heads;
    private final int[] next;
    private final int[] productionOf;
    private final int[][] starts;

    Lr0Items(Grammar grammar, SymbolTable symbolTable) {
        this.symbolTable = symbolTable;
        productions.add(
                new Production("$accept", List.of(grammar.productions().get(0).head())));
        productions.addAll(grammar.productions());
        heads = new int[productions.size()];
        int[] alternatives = new int[symbolTable.size() + 1];
        int count = 0;
        for (int production = 0; production < heads.length; production++) {
            heads[production] = production == ACCEPT
                    ? symbolTable.size()
                    : symbolTable.number(production(production).head());
            alternatives[heads[production]]++;
            count += production(production).body().size() + 1;
        }
        starts = new int[alternatives.length][];
        for (int symbol = 0; symbol < starts.length; symbol++) {
            starts[symbol] = new int[alternatives[symbol]];
        }
        next = new int[count];
        productionOf = new int[count];
        int item = 0;
        for (int production = 0; production < heads.length; production++) {
            int[] siblings = starts[heads[production]];
            siblings[siblings.length - alternatives[heads[production]]--] = item;
            for (String symbol : production(production).body()) {
                productionOf[item] = production;
                next[item++] = symbolTable.number(symbol);
            }
            productionOf[item] = production;
            next[item++] = COMPLETE;
        }
    }

    SymbolTable symbolTable() {
        return symbolTable;
    }

    int count() {
        return next.length;
    }

    /** Returns the number of symbols, including the head of the added production 0. */
    int symbols() {
        return starts.length;
    }

    boolean isRule(int symbol) {
        return symbol >= symbolTable.terminals();
    }

    /** Returns the symbol after the item's dot, or {@link #COMPLETE} if the dot is at the end. */
    int next(int item) {
        return next[item];
    }

    int productionOf(int item) {
        return productionOf[item];
    }

    boolean isStart(int item) {
        return item == 0 || next[item - 1] == COMPLETE;
    }

    /**
     * Returns, for each alternative of the rule, the item whose dot is at the start. The array is shared and must not
     * be changed.
     */
    int[] starts(int rule) {
        return starts[rule];
    }

    Production production(int production) {
        return productions.get(production);
    }

    int head(int production) {
        return heads[production];
    }

    /** Returns the work charged for one operation on a set of terminals, which is the size of such a set in ints. */
    int setCost() {
        return 1 + symbolTable.terminals() / Integer.SIZE;
    }
}
