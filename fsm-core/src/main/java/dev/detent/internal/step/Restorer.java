package dev.detent.internal.step;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.RestoreException;
import dev.detent.internal.diagnostic.Words;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Table;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Finds the row that a stored state or snapshot stands for in today's table. */
public final class Restorer<S> {
    private final Table table;
    private final Numbering<S> states;

    /** The row of each state, if one name describes every configuration; else null. */
    private final int @Nullable [] rowOfState;

    public Restorer(Program<S, ?, ?> program) {
        table = program.table;
        states = program.states;
        if (table.rowNumbers().keySet().stream().allMatch(Configuration::isSingle)) {
            int[] rows = new int[table.states().size()];
            table.rowNumbers().forEach((configuration, row) -> rows[configuration.first()] = row);
            rowOfState = rows;
        } else {
            rowOfState = null;
        }
    }

    public int rowOf(S state) {
        if (rowOfState == null) {
            throw new RestoreException(quote(table.name()) + " is nondeterministic, so an instance can be in several"
                    + " states at once and one name does not describe it; store snapshot() and use restore()");
        }
        int number = states.numberOf(state);
        if (number == Numbering.UNKNOWN) {
            throw unknownState(states.nameOf(state));
        }
        return rowOfState[number];
    }

    /** Tells of a row whether the state, or one that it was merged into, is active in it. */
    public IntPredicate rowsWith(S state) {
        int number = states.numberOf(state);
        if (number == Numbering.UNKNOWN) {
            throw new IllegalArgumentException(quote(table.name()) + " has no state " + quote(states.nameOf(state)));
        }
        int alone = table.rowNumbers().getOrDefault(Configuration.of(number), -1);
        return row -> row == alone || table.row(row).configuration().states().contains(number);
    }

    public int rowOf(Snapshot snapshot) {
        if (!snapshot.workflow().equals(table.name())) {
            throw new RestoreException(
                    "the snapshot is of the workflow " + quote(snapshot.workflow()) + ", not " + quote(table.name()));
        }
        if (snapshot.version() > table.version()) {
            throw new RestoreException("the snapshot was written by version " + snapshot.version() + " of "
                    + quote(table.name()) + ", and this is the older version " + table.version());
        }
        int[] active = snapshot.states().stream()
                .mapToInt(this::numberOf)
                .distinct()
                .sorted()
                .toArray();
        Integer row = table.rowNumbers().get(Configuration.of(active));
        if (row == null) {
            throw new RestoreException(
                    "no instance of " + quote(table.name()) + " can be in just " + Words.list(snapshot.states()));
        }
        return row;
    }

    private int numberOf(String state) {
        // With enums, a workflow that has moved between YAML and the builder spells its states differently.
        int number = table.stateNumbers().getOrDefault(state, states.numberOfName(state));
        if (number == Numbering.UNKNOWN) {
            throw unknownState(state);
        }
        return number;
    }

    private RestoreException unknownState(String state) {
        return new RestoreException(quote(table.name()) + " has no state " + quote(state)
                + "; if it was renamed, list the old name under 'was' on the state that took its place");
    }
}
