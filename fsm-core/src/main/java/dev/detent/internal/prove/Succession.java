package dev.detent.internal.prove;

import dev.detent.internal.compile.Compilation;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Type;
import dev.detent.internal.step.Positions;
import dev.detent.internal.step.Stage;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
 */
public record Succession(
        Map<String, String> successors,
        List<String> stranded,
        List<String> missingFields,
        List<String> narrowedFields) {
    private static final int MOST_COMBINATIONS = 100;

    public static Succession of(Compilation old, Compilation next) {
        Table before = old.table();
        Table after = next.table();
        Map<String, String> successors = new LinkedHashMap<>();
        List<String> stranded = new ArrayList<>();
        for (int state = 0; state < before.states().size(); state++) {
            String name = before.states().get(state);
            Integer successor = Objects.equals(before.fingerprint(), after.fingerprint())
                    ? after.stateNumbers().get(name)
                    : null;
            if (successor != null) {
                successors.put(name, after.states().get(after.survivor(successor)));
            } else if (before.survivor(state) == state) {
                stranded.add(name);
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
                        .toList()));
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
