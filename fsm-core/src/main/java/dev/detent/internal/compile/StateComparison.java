package dev.detent.internal.compile;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.compile.minimize.StateNameReaders;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Whether any steps tell two declared states of one workflow apart.
 *
 * @param steps the shortest sequence of steps that shows the difference; empty if the difference shows without any
 *     step, or if the states are equivalent
 * @param routes the route that the steps take from each of the two states; empty if the states are equivalent
 * @param difference one sentence that says what differs after the steps, or that nothing does
 * @param unlessClause the "unless ..." ending of that sentence if the states are equivalent and Java code receives
 *     their names, or else an empty string
 * @param mergeable whether the two names are the same, or the minimizer would merge the states
 */
public record StateComparison(
        boolean equivalent,
        List<String> steps,
        List<String> routes,
        String difference,
        String unlessClause,
        boolean mergeable) {

    /** Thrown when a state is unknown, or is in no row from which a comparison could start. */
    public static final class IncomparableStateException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private IncomparableStateException(String message) {
            super(message);
        }
    }

    /**
     * Compares two states by name, on the table before any rows are merged.
     *
     * @throws IncomparableStateException if either state is unknown or is never active
     */
    public static StateComparison of(Compilation compilation, String left, String right) {
        Table table = compilation.deterministic();
        List<String> both = List.of(left, right);
        DistinguishingSequence sequence = distinguish(table, numberOf(table, left), numberOf(table, right));
        return new StateComparison(
                sequence.equivalent(),
                sequence.steps(),
                sequence.routes(),
                sequence.difference(),
                sequence.equivalent() ? new StateNameReaders(table).unlessClause(both) : "",
                left.equals(right)
                        || compilation.minimization().redundant().stream().anyMatch(group -> group.containsAll(both)));
    }

    /**
     * Returns the steps that tell two states apart, or the result that the states are equivalent. With regions or
     * history, a state is active in many rows, so the method compares each pair of rows that differ only in these two
     * states. If there is no such pair, the method compares the first row of each state.
     */
    private static DistinguishingSequence distinguish(Table table, int left, int right) {
        List<Integer> leftRows = rowsWith(table, left);
        List<Integer> rightRows = rowsWith(table, right);
        List<List<Integer>> pairs = new ArrayList<>();
        for (int row : leftRows) {
            Integer swapped = table.rowNumbers()
                    .get(table.row(row).configuration().withLeavesReplaced(state -> state == left ? right : state));
            if (swapped != null && (swapped != row || left == right)) {
                pairs.add(List.of(row, swapped));
            }
        }
        return DistinguishingSequence.between(
                table, pairs.isEmpty() ? List.of(List.of(leftRows.get(0), rightRows.get(0))) : pairs);
    }

    private static int numberOf(Table table, String state) {
        Integer number = table.stateNumbers().get(state);
        if (number == null) {
            throw new IncomparableStateException(
                    "unknown state " + quote(state) + "; " + NameSuggester.help(state, table.states(), "states"));
        }
        return number;
    }

    private static List<Integer> rowsWith(Table table, int state) {
        List<Integer> rows = table.hierarchy().isFlat()
                ? Stream.ofNullable(table.rowNumbers().get(Configuration.of(state)))
                        .toList()
                : IntStream.range(0, table.rows().size())
                        .filter(row -> table.hierarchy()
                                .isActive(state, table.row(row).configuration().states()))
                        .boxed()
                        .toList();
        if (rows.isEmpty()) {
            throw new IncomparableStateException(quote(table.states().get(state))
                    + (table.hierarchy().isFlat()
                            ? " is never active alone in this nondeterministic workflow;"
                                    + " compare the states that 'fsm minimize' writes"
                            : " is never active"));
        }
        return rows;
    }
}
