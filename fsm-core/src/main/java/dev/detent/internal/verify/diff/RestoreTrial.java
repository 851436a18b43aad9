package dev.detent.internal.verify.diff;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.RestoreException;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.driver.InstanceFactory;
import dev.detent.internal.expr.Field;
import dev.detent.internal.simulate.Simulator;
import dev.detent.internal.snapshot.Snapshot;
import dev.detent.internal.snapshot.SnapshotJson;
import dev.detent.internal.step.RestingState;
import dev.detent.internal.step.RuleEnforcer;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Restores snapshots in memory on a new version of a workflow, and counts those that fail. An instance therefore counts
 * as stranded whatever the cause: its state, its data, its history or a deferred event. The trial also counts the
 * instances that would lose a dropped value, or retain an undeclared one. This class is not thread-safe.
 */
public final class RestoreTrial {
    private static final int MAX_EXAMPLES = 3;

    /** Counts the instances that have at least one of some data fields, in all and for each field. */
    public static final class FieldCounts {
        private final Map<String, Long> byField = new TreeMap<>();
        private long instances;

        private void add(Stream<String> fieldsOfOneInstance) {
            List<String> fields = fieldsOfOneInstance.toList();
            fields.forEach(field -> byField.merge(field, 1L, Long::sum));
            instances += fields.isEmpty() ? 0 : 1;
        }

        public long instances() {
            return instances;
        }

        public Map<String, Long> byField() {
            return Collections.unmodifiableMap(byField);
        }
    }

    private final Table table;
    private final Set<String> declared;
    private final FieldCounts dropped = new FieldCounts();
    private final FieldCounts retained = new FieldCounts();
    private final InstanceFactory<String> instanceFactory;
    private final List<String> examples = new ArrayList<>();
    private long tried;
    private long stranded;

    public RestoreTrial(Compilation newVersion) {
        table = newVersion.table();
        declared = Set.copyOf(Field.names(table.fields().data()));
        instanceFactory = Simulator.withoutJava(
                        newVersion.definition(), newVersion.table(), RuleEnforcer.NONE, action -> {})
                .instanceFactory();
    }

    public void restore(String id, String snapshot) {
        tried++;
        try {
            countFields(snapshot, instanceFactory.restore(snapshot, id));
        } catch (RestoreException failure) {
            if (stranded++ < MAX_EXAMPLES) {
                examples.add(quote(id) + ": " + failure.getMessage());
            }
        }
    }

    /** Compares the stored data with the data that the new version would write back. */
    private void countFields(String snapshot, RestingState restored) {
        Set<String> written = Snapshot.of(
                        table, restored.configuration(), restored.revision(), restored.data(), restored.pendingWork())
                .data()
                .keySet();
        retained.add(written.stream().filter(field -> !declared.contains(field)));
        if (!table.fields().dropped().isEmpty()) {
            Map<String, Object> stored = SnapshotJson.read(snapshot).data();
            dropped.add(table.fields().dropped().stream()
                    .filter(field -> stored.containsKey(field) && !written.contains(field)));
        }
    }

    /** Returns the counts of the instances that restore and lose a value to {@code dropped}. */
    public FieldCounts dropped() {
        return dropped;
    }

    /** Returns the counts of the instances that restore and keep a value which the new version does not declare. */
    public FieldCounts retained() {
        return retained;
    }

    public long tried() {
        return tried;
    }

    public long stranded() {
        return stranded;
    }

    /** Returns the id and the reason for each of the first few instances that did not restore. */
    public List<String> examples() {
        return List.copyOf(examples);
    }
}
