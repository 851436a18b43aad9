package dev.detent.internal.syntax;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parses one text with an LALR(1) table that has no conflicts, in linear time and without recursion.
 *
 * <p>A merged LALR(1) state may reduce on a terminal that cannot come next, so the state's row does not say which
 * terminals were expected. The stack of states is therefore an immutable linked list, and each terminal is first tried
 * on that stack before any reduction reaches the reducer. As a result, an error names exactly the terminals that can
 * come next, as a canonical LR(1) parser would.
 */
final class Parser {
    private static final int MAX_LISTED = 24;
    private static final int MAX_UNCHARGED_REDUCTIONS = 64;

    private record Stack(int state, @Nullable Stack below) {}

    private final LalrTable table;
    private final Lr0Items items;
    private final Budget budget;

    /** The productions that the last call of {@link #tryTerminal} reduced by. */
    private final List<Production> reduced = new ArrayList<>();

    Parser(LalrTable table, Budget budget) {
        this.table = table;
        this.budget = budget;
        items = table.items();
    }

    <T> T parse(Scanner scanner, Reducer<T> reducer) {
        Stack stack = new Stack(0, null);
        List<T> values = new ArrayList<>();
        while (true) {
            int terminal = scanner.advance();
            Stack next = terminal == Lexer.NO_MATCH ? null : tryTerminal(stack, terminal);
            if (next == null) {
                throw scanner.unexpected(expected(stack));
            }
            for (Production production : reduced) {
                List<T> top = values.subList(values.size() - production.body().size(), values.size());
                List<T> children = new ArrayList<>(top);
                top.clear();
                values.add(reducer.reduce(production, children));
            }
            if (terminal == SymbolTable.END) {
                return values.get(0);
            }
            values.add(reducer.token(scanner.token()));
            stack = next;
        }
    }

    /**
     * Returns the stack after the terminal has been shifted or the text accepted, or null if the terminal cannot come
     * next.
     */
    private @Nullable Stack tryTerminal(Stack from, int terminal) {
        reduced.clear();
        Stack stack = from;
        while (table.shift(stack.state(), terminal) == LalrTable.NONE) {
            int number = table.reduction(stack.state(), terminal);
            if (number == LalrTable.NONE || number == Lr0Items.ACCEPT) {
                return number == Lr0Items.ACCEPT ? stack : null;
            }
            Production production = items.production(number);
            // A chain of rules that each use the next rule twice, and that ends in an empty rule, causes exponentially
            // many reductions between two tokens. The first few reductions are not charged, so that an ordinary text
            // never exceeds the limit just by being long.
            budget.addWork(reduced.size() < MAX_UNCHARGED_REDUCTIONS ? 0 : 1);
            reduced.add(production);
            for (int count = production.body().size(); count > 0; count--) {
                stack = requireNonNull(stack.below());
            }
            stack = new Stack(table.shift(stack.state(), items.head(number)), stack);
        }
        return new Stack(table.shift(stack.state(), terminal), stack);
    }

    private String expected(Stack stack) {
        SymbolTable symbolTable = items.symbolTable();
        List<String> names = new ArrayList<>();
        for (int terminal = SymbolTable.END + 1; terminal < symbolTable.terminals(); terminal++) {
            if (tryTerminal(stack, terminal) != null) {
                names.add(symbolTable.describe(terminal));
            }
            budget.addWork(reduced.size());
        }
        Collections.sort(names);
        if (names.size() > MAX_LISTED + 1) {
            int more = names.size() - MAX_LISTED;
            names.subList(MAX_LISTED, names.size()).clear();
            names.add("one of " + more + " more");
        }
        if (tryTerminal(stack, SymbolTable.END) != null) {
            names.add(symbolTable.describe(SymbolTable.END));
        }
        int last = names.size() - 1;
        return last < 1 ? String.join("", names) : String.join(", ", names.subList(0, last)) + " or " + names.get(last);
    }
}
