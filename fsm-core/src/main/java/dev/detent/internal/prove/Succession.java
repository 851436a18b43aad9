package dev.detent.internal.prove;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.internal.compile.Compilation;
import dev.detent.internal.diagnostic.Words;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Type;
import dev.detent.internal.step.Positions;
import dev.detent.internal.step.Stage;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TaskPlan;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of the old workflow's stored instances under the new one.
 *
 * @param successors for each old state that is not stranded, the name that it has now
 * @param stranded the old states, and the combinations of them such as <code>{A, B}</code>, that do not restore
 * @param missingFields the new data fields that have no default, so that no old instance restores
 * @param narrowedFields the data fields that no longer allow every value that they did
 * @param gone the old states that have no successor and need none, as no snapshot names them
 * @param caveats what else keeps instances from restoring, in words
 */
public record Succession(
        Map<String, String> successors,
        List<String> stranded,
        List<String> missingFields,
        List<String> narrowedFields,
        List<String> gone,
        List<String> caveats) {
    private static final int MOST_COMBINATIONS = 100;

    public static Succession of(Compilation old, Compilation next) {
        Table before = old.table();
        Table after = next.table();
        Map<String, String> successors = new LinkedHashMap<>();
        List<String> stranded = new ArrayList<>();
        List<String> gone = new ArrayList<>();
        BitSet resting = new BitSet();
        IntStream.range(0, before.rows().size())
                .filter(before::isAtRest)
                .forEach(row -> before.row(row).configuration().states().forEach(resting::set));
        for (int state = 0; state < before.states().size(); state++) {
            String name = before.states().get(state);
            Integer successor = Objects.equals(before.fingerprint(), after.fingerprint())
                    ? after.stateNumbers().get(name)
                    : null;
            if (successor != null) {
                successors.put(name, after.states().get(after.survivor(successor)));
            } else {
                boolean stored = resting.get(state)
                        || before.tree().isHistory(state)
                        || (!before.tree().isLeaf(state)
                                && before.schedule().of(state).any());
                (stored ? stranded : gone).add(name);
            }
        }
        if (Stream.of(old, next)
                .anyMatch(side ->
                        !side.table().tree().isFlat() || side.definition().nondeterministic())) {
            Positions<String> positions =
                    Stage.bare(next.definition(), after, action -> {}).positions();
            IntStream.range(0, before.rows().size())
                    .filter(before::isAtRest)
                    .filter(row -> successors
                                    .keySet()
                                    .containsAll(before.names(before.row(row).configuration()))
                            && !positions.canUpgrade(before, row))
                    .mapToObj(before::describe)
                    .distinct()
                    .limit(MOST_COMBINATIONS)
                    .forEach(stranded::add);
            stranded.forEach(successors::remove);
        }
        List<Field> fields = after.variables().data();
        return new Succession(
                Collections.unmodifiableMap(successors),
                List.copyOf(stranded),
                Field.names(fields.stream()
                        .filter(field -> field.defaultValue() == null
                                && Contrast.field(before, field.name()).isEmpty())
                        .toList()),
                Field.names(fields.stream()
                        .filter(field -> Contrast.field(before, field.name())
                                .filter(was -> !allows(field, was))
                                .isPresent())
                        .toList()),
                List.copyOf(gone),
                caveats(before, after));
    }

    private static List<String> caveats(Table before, Table after) {
        List<String> caveats = new ArrayList<>();
        if (!before.name().equals(after.name())) {
            caveats.add("the workflows are named " + Words.list(List.of(before.name(), after.name()))
                    + ", and a snapshot restores only under its own name");
        }
        if (after.version() < before.version()
                || (after.version() == before.version() && needsUpgrade(before, after))) {
            caveats.add("raise 'version' above " + before.version() + ", so that stored instances are upgraded");
        }
        before.rows().stream()
                .flatMap(row -> row.defers().stream())
                .distinct()
                .sorted()
                .map(before::triggerName)
                .filter(event -> !after.events().contains(event))
                .forEach(event -> caveats.add("an instance that holds the deferred event " + quote(event)
                        + " will not restore; keep it under 'events'"));
        return List.copyOf(caveats);
    }

    /** Within one version, restoring drops nothing and completes nothing. */
    private static boolean needsUpgrade(Table before, Table after) {
        return !Field.names(after.variables().data())
                        .containsAll(Field.names(before.variables().data()))
                || !duties(after, UnaryOperator.identity())
                        .containsAll(duties(
                                before,
                                name -> Optional.ofNullable(after.stateNumbers().get(name))
                                        .map(after::survivor)
                                        .map(after.states()::get)
                                        .orElse(name)))
                || (!after.tree().isFlat() && !before.tree().equals(after.tree()));
    }

    private static Set<List<String>> duties(Table table, UnaryOperator<String> renamed) {
        Set<List<String>> duties = new HashSet<>();
        table.schedule()
                .duties()
                .forEach((state, own) -> Stream.concat(
                                own.timers().stream().map(table::triggerName),
                                Stream.ofNullable(own.task()).map(TaskPlan::name))
                        .forEach(duty ->
                                duties.add(List.of(renamed.apply(table.states().get(state)), duty))));
        return duties;
    }

    public boolean isSafe() {
        return stranded.isEmpty() && missingFields.isEmpty() && narrowedFields.isEmpty();
    }

    private static boolean allows(Field field, Field was) {
        return (field.type() == was.type() || (field.type() == Type.DECIMAL && was.type() == Type.INT))
                && (field.allowed().isEmpty()
                        || (!was.allowed().isEmpty() && field.allowed().containsAll(was.allowed())))
                && isNoTighter(field.min(), was.min(), 1)
                && isNoTighter(field.max(), was.max(), -1);
    }

    /** @param inward the sign of a move towards the other bound */
    private static boolean isNoTighter(@Nullable Number bound, @Nullable Number was, int inward) {
        return bound == null || (was != null && Samples.decimal(bound).compareTo(Samples.decimal(was)) != inward);
    }
}
