package dev.detent.internal.syntax;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a table that has no conflict over one text, in linear time and with no recursion.
 *
 * <p>A merged state may reduce on a terminal that cannot come next, so its row does not say what was expected. The
 * stack of states is therefore a linked list that is never changed, and each terminal is tried out on it before
 * anything is reduced for good. So errors name exactly the terminals that can come next, as canonical LR(1) would.
 */
final class Parser {
    private static final int MAX_LISTED = 24;
    private static final int FREE_REDUCTIONS = 64;

    private record Stack(int state, @Nullable Stack below) {}

    private final LalrTable table;
    private final Lr0Items items;
    private final Budget budget;

    /** The productions that the last call of {@link #take} reduced by. */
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
            Stack next = terminal == Lexer.NOTHING ? null : take(stack, terminal);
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

    /** The stack once the terminal is shifted or the text accepted; null if the terminal cannot come next. */
    private @Nullable Stack take(Stack from, int terminal) {
        reduced.clear();
        Stack stack = from;
        while (table.shift(stack.state(), terminal) == LalrTable.NONE) {
            int number = table.reduction(stack.state(), terminal);
            if (number == LalrTable.NONE || number == Lr0Items.ACCEPT) {
                return number == Lr0Items.ACCEPT ? stack : null;
            }
            Production production = items.production(number);
            // Rules that double an empty one make exponentially many reductions between two tokens. A short run of
            // them is free, so that the length of an ordinary text is never held against it.
            budget.addWork(reduced.size() < FREE_REDUCTIONS ? 0 : 1);
            reduced.add(production);
            for (int count = production.body().size(); count > 0; count--) {
                stack = requireNonNull(stack.below());
            }
            stack = new Stack(table.shift(stack.state(), items.head(number)), stack);
        }
        return new Stack(table.shift(stack.state(), terminal), stack);
    }

    private String expected(Stack stack) {
        SymbolTable vocabulary = items.vocabulary();
        List<String> names = new ArrayList<>();
        for (int terminal = SymbolTable.END + 1; terminal < vocabulary.terminals(); terminal++) {
            if (take(stack, terminal) != null) {
                names.add(vocabulary.describe(terminal));
            }
            budget.addWork(reduced.size());
        }
        Collections.sort(names);
        if (names.size() > MAX_LISTED + 1) {
            int more = names.size() - MAX_LISTED;
            names.subList(MAX_LISTED, names.size()).clear();
            names.add("one of " + more + " more");
        }
        if (take(stack, SymbolTable.END) != null) {
            names.add(vocabulary.describe(SymbolTable.END));
        }
        int last = names.size() - 1;
        return last < 1 ? String.join("", names) : String.join(", ", names.subList(0, last)) + " or " + names.get(last);
    }
}
