package dev.detent.internal.verify.diff;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.NumberLine;
import dev.detent.internal.expr.Type;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of stored values when a new version changes the declarations of their fields.
 *
 * @param missing the new fields that have no default, so that no stored values fit
 * @param narrowed the fields that no longer allow every value that they allowed before
 * @param dropped the old fields that have been removed, so that their values are lost
 */
record FieldChanges(List<String> missing, List<String> narrowed, List<String> dropped) {
    static FieldChanges between(List<Field> before, List<Field> after) {
        Map<String, Field> old = before.stream().collect(Collectors.toMap(Field::name, field -> field));
        Set<String> kept = Set.copyOf(Field.names(after));
        return new FieldChanges(
                Field.names(after.stream()
                        .filter(field -> field.isRequired() && !old.containsKey(field.name()))
                        .toList()),
                Field.names(after.stream()
                        .filter(field -> !allows(field, old.getOrDefault(field.name(), field)))
                        .toList()),
                Field.names(before.stream()
                        .filter(field -> !kept.contains(field.name()))
                        .toList()));
    }

    /**
     * Returns a sentence on each change.
     *
     * @param owner what has the fields, such as {@code the deferred event 'ship'}
     */
    Stream<String> describe(String owner) {
        String instance = "an instance that has stored " + owner;
        return Stream.of(
                        missing.stream()
                                .map(field -> instance + " will not restore, as its new field " + quote(field)
                                        + " has no default"),
                        narrowed.stream()
                                .map(field -> instance + " may not restore, as its field " + quote(field)
                                        + " allows fewer values than before"),
                        dropped.stream().map(field -> instance + " will lose the value of its field " + quote(field)))
                .flatMap(Function.identity());
    }

    private static boolean allows(Field field, Field was) {
        return (field.type().is(was.type().kind())
                        || (field.type().is(Type.Kind.DECIMAL) && was.type().is(Type.Kind.INT)))
                && !(was.optional() && field.isRequired())
                && keepsDigits(field.scale(), NumberLine.scaleOf(was))
                && allowsParts(field.parts(), was.parts())
                && (field.allowed().isEmpty()
                        || (!was.allowed().isEmpty() && field.allowed().containsAll(was.allowed())))
                && isNoTighter(field.min(), was.min(), 1)
                && isNoTighter(field.max(), was.max(), -1);
    }

    private static boolean keepsDigits(@Nullable Integer scale, @Nullable Integer was) {
        return scale == null || (was != null && scale >= was);
    }

    /** Returns whether stored items fit the new declaration of a list's items, or of the fields of its records. */
    private static boolean allowsParts(List<Field> parts, List<Field> were) {
        FieldChanges changes = between(were, parts);
        return changes.missing.isEmpty() && changes.narrowed.isEmpty() && changes.dropped.isEmpty();
    }

    /**
     * Returns whether a new bound allows every value that the old bound allowed. A null bound is no limit.
     *
     * @param inward the sign of a change that tightens the bound: 1 for a minimum, and -1 for a maximum
     */
    private static boolean isNoTighter(@Nullable Number bound, @Nullable Number was, int inward) {
        return bound == null
                || (was != null && NumberLine.positionOf(bound).compareTo(NumberLine.positionOf(was)) != inward);
    }
}
