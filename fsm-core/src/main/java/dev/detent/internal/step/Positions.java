package dev.detent.internal.step;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.RestoreException;
import dev.detent.internal.diagnostic.Words;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Slots;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Works out where an instance begins in today's table: from its starting data, a stored state, or a snapshot. */
public final class Positions<S> {
    private final Table table;
    private final Numbering<S> states;
    private final List<Field> fields;

    /** Why one name cannot describe an instance; null if it can. */
    private final @Nullable String obstacle;

    private final int[] rowOfState;

    public Positions(Program<S, ?, ?> program) {
        table = program.table;
        states = program.states;
        fields = table.variables().data();
        if (!fields.isEmpty()) {
            obstacle = "has data";
        } else if (table.fingerprint() != null) {
            obstacle = "is a pattern, whose states have generated names";
        } else {
            boolean single = table.rowNumbers().keySet().stream().allMatch(Configuration::isSingle);
            obstacle = single ? null : "is nondeterministic, and can be in several states at once";
        }
        rowOfState = new int[table.states().size()];
        table.rowNumbers().forEach((configuration, row) -> rowOfState[configuration.first()] = row);
    }

    /**
     * The position before the start.
     *
     * @throws BadValueException if a field is missing, unknown or does not fit
     */
    public Position start(Map<String, ?> data) {
        try {
            return new Position(table.start().target(), Position.UNSTARTED, Slots.exactly(fields, data));
        } catch (BadValueException bad) {
            throw new BadValueException("in the data of " + quote(table.name()) + ", " + bad.getMessage());
        }
    }

    public Position resume(S state) {
        if (obstacle != null) {
            throw new RestoreException(quote(table.name()) + " " + obstacle
                    + ", so one name does not describe an instance;" + " store snapshot() and use restore()");
        }
        int number = states.numberOf(state);
        if (number == Numbering.UNKNOWN) {
            throw unknownState(states.nameOf(state));
        }
        return new Position(rowOfState[number], 0, Slots.NONE);
    }

    public Position restore(String json) {
        Snapshot snapshot = SnapshotJson.read(json);
        int row = rowOf(snapshot);
        try {
            // A later version may drop a field. Within one version, a field that is not declared is a mistake.
            Slots data = snapshot.version() < table.version()
                    ? Slots.of(fields, snapshot.data())
                    : Slots.exactly(fields, snapshot.data());
            return new Position(row, snapshot.revision(), data);
        } catch (BadValueException bad) {
            throw new RestoreException(
                    "the snapshot's data does not fit " + quote(table.name()) + ": " + bad.getMessage());
        }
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

    private int rowOf(Snapshot snapshot) {
        if (!snapshot.workflow().equals(table.name())) {
            throw new RestoreException(
                    "the snapshot is of the workflow " + quote(snapshot.workflow()) + ", not " + quote(table.name()));
        }
        if (snapshot.version() > table.version()) {
            throw new RestoreException("the snapshot was written by version " + snapshot.version() + " of "
                    + quote(table.name()) + ", and this is the older version " + table.version());
        }
        if (!Objects.equals(snapshot.fingerprint(), table.fingerprint())) {
            throw new RestoreException("the snapshot's fingerprint shows that it is not of this pattern of "
                    + quote(table.name()) + ", so its generated state names mean something else");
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
        Integer exact = table.stateNumbers().get(state);
        int number = exact != null ? exact : states.numberOfName(state);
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
