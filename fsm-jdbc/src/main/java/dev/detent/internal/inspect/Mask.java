package dev.detent.internal.inspect;

import static java.util.stream.Collectors.toSet;

import dev.detent.internal.driver.JournalDetails;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.SensitiveValues;
import dev.detent.internal.sql.HistoryRow;
import dev.detent.internal.sql.InstanceRow;
import dev.detent.internal.table.Table;
import dev.detent.jdbc.HistoryEntry;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What is hidden of one instance. A later version may mark a field as sensitive, so what was masked when it was stored
 * is not enough.
 *
 * @param tables the versions whose sensitive fields are hidden
 * @param values the instance's values of those fields, which an error or a reason may quote
 */
record Mask(List<Table> tables, SensitiveValues values) {
    static Mask of(List<Table> tables, Optional<InstanceRow> row) {
        Mask ofFields = new Mask(tables, SensitiveValues.NONE);
        return row.isEmpty() || ofFields.hiddenFields().isEmpty()
                ? ofFields
                : ofFields.and(row.get().content().data());
    }

    /** Returns a mask that also hides those of these values that belong to sensitive data fields. */
    Mask and(Map<String, ?> data) {
        return new Mask(tables, values.and(dataFields(), data));
    }

    List<Field> dataFields() {
        return tables.stream().flatMap(table -> table.fields().data().stream()).toList();
    }

    /** Returns the names, present and former, of the data fields that are hidden. */
    Set<String> hiddenFields() {
        return dataFields().stream()
                .filter(Field::sensitive)
                .flatMap(field -> Stream.concat(Stream.of(field.name()), field.formerNames().stream()))
                .collect(toSet());
    }

    /** Returns whether the version hides every field that this mask does. */
    boolean addsNothingTo(Table version) {
        return new Mask(List.of(version), values).hiddenFields().containsAll(hiddenFields());
    }

    String applyTo(String text) {
        return values.redact(text);
    }

    /** Returns a mask that also hides the sensitive values that an entry of the journal has in the clear. */
    Mask andValuesOf(HistoryEntry entry) {
        Mask wider = new Mask(tables, values.and(payloadFieldsOf(entry), entry.payload()));
        for (var change : entry.changes().entrySet()) {
            for (Object value : change.getValue().values()) {
                wider = wider.and(Map.of(change.getKey(), value));
            }
        }
        return wider;
    }

    private List<Field> payloadFieldsOf(HistoryEntry entry) {
        return tables.stream()
                .flatMap(table -> entry.event()
                        .map(event -> table.fields().payloadOf(event).stream())
                        .orElseGet(() -> table.schedule().javaTasks().flatMap(task -> task.result().stream())))
                .toList();
    }

    HistoryEntry applyTo(HistoryRow entry) {
        SensitiveValues quoted = andValuesOf(entry).values;
        HistoryRow.Cause cause = entry.cause();
        return new HistoryRow(
                entry.revision(),
                entry.ordinal(),
                entry.at(),
                entry.kind(),
                new HistoryRow.Cause(
                        cause.trigger(),
                        cause.event(),
                        cause.key(),
                        cause.actor(),
                        entry.reason().map(quoted::redact).orElse(null),
                        cause.bypassedRules()),
                entry.states(),
                entry.passed(),
                entry.emitted(),
                new JournalDetails(
                                SensitiveValues.masked(payloadFieldsOf(entry), entry.payload()),
                                entry.changes(),
                                entry.error().map(quoted::redact).orElse(null))
                        .withChangesMasked(dataFields()));
    }
}
