package dev.detent.internal.verify.diff;

import dev.detent.internal.compile.Compilation;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The result of comparing two workflows: whether they are equivalent and, if not, the shortest counterexample.
 *
 * @param decided false if neither a proof nor a difference was found
 * @param summary one sentence: how the workflows differ after the run, why the result is not known, or which names Java
 *     must not depend on for the workflows to be equivalent
 * @param run the counterexample, with the values that either workflow needs
 * @param sides the same run as the old workflow and as the new workflow takes it; empty if no run was found
 * @param displaced if the workflows are equivalent, the old states whose stored instances would restore into a state
 *     that behaves differently, as when two states have swapped names
 */
public record Difference(
        boolean equivalent,
        boolean decided,
        String summary,
        Optional<Trace> run,
        List<Trace> sides,
        List<String> displaced) {

    public static Difference between(Compilation old, Compilation next, Limits limits) {
        FieldRenaming renaming = FieldRenaming.between(
                old.table().fields().data(), next.table().fields().data());
        return renaming.applyTo(old, limits)
                .flatMap(renamed -> renamed.listed(limits))
                .map(renamed -> new DifferenceSearch(renamed, next, renaming, limits))
                .orElseGet(() -> new DifferenceSearch(old, next, FieldRenaming.NONE, limits))
                .decide();
    }

    /** Compares two workflows of which one has too many configurations to list. Only the same text is equivalent. */
    static Difference betweenUnlisted(Table old, Table next) {
        Function<Table, List<Object>> behaviour = table -> Arrays.asList(
                table.states(), table.hierarchy(), table.events(), table.fields(), table.schedule(), table.chart());
        boolean isSame = behaviour.apply(old).equals(behaviour.apply(next));
        return new Difference(
                isSame,
                isSame,
                isSame ? "they are written alike" : "the regions have too many combinations to compare",
                Optional.empty(),
                List.of(),
                List.of());
    }

    /** Returns a sentence on the {@link #displaced} states, if there are any. */
    public Optional<String> displacement() {
        return displaced.isEmpty()
                ? Optional.empty()
                : Optional.of("an instance that is stored in " + MessageText.list(displaced)
                        + " would restore into a state that behaves differently; check the states' names and 'was'");
    }
}
