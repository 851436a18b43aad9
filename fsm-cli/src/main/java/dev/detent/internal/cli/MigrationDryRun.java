package dev.detent.internal.cli;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.RestoreException;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.simulate.Simulator;
import dev.detent.internal.sql.InstanceQueries;
import dev.detent.internal.sql.SqlText;
import dev.detent.internal.step.InstanceFactory;
import dev.detent.jdbc.StoredInstance;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * Counts the stored instances that a new version of a workflow would strand. Each snapshot is restored in memory on the
 * new version, so an instance is counted as stranded whatever the cause: its state, its data, its history or a deferred
 * event.
 */
final class MigrationDryRun {
    private static final int MAX_EXAMPLES = 3;

    private final String workflow;
    private final Map<String, Long> byState;
    private final InstanceFactory<String> newVersionFactory;
    private final List<String> examples = new ArrayList<>();
    private long stored;
    private long stranded;

    private MigrationDryRun(InstanceQueries queries, String workflow, Compilation newVersion) {
        this.workflow = workflow;
        byState = new TreeMap<>(queries.counts(workflow));
        newVersionFactory = Simulator.withoutJava(newVersion.definition(), newVersion.table(), action -> {})
                .instanceFactory();
        StoreReader.<StoredInstance>forEachPage((limit, after) -> queries.all(workflow, limit, after), page -> {
            page.forEach(this::count);
            return true;
        });
    }

    static MigrationDryRun run(String url, String workflow, Compilation newVersion) {
        return StoreReader.read(
                url, queries -> new MigrationDryRun(queries, SqlText.name("the workflow", workflow), newVersion));
    }

    private void count(StoredInstance instance) {
        stored++;
        try {
            newVersionFactory.restore(instance.snapshot(), instance.id());
        } catch (RestoreException failure) {
            if (stranded++ < MAX_EXAMPLES) {
                examples.add(quote(instance.id()) + ": " + failure.getMessage());
            }
        }
    }

    boolean strandsAny() {
        return stranded > 0;
    }

    void addTo(JsonObject object) {
        object.with("instances", byState).with("storedInstances", stored).with("strandedInstances", stranded);
    }

    void print(Terminal terminal) {
        terminal.printLine("");
        if (stored > 0) {
            List<List<String>> rows = byState.entrySet().stream()
                    .map(state -> List.of(state.getKey(), state.getValue().toString()))
                    .toList();
            ColumnLayout.table(List.of("Stored state", "Instances"), rows).forEach(terminal::printLine);
        }
        terminal.printLine("The store has " + MessageText.count(stored, "instance") + " of " + quote(workflow) + "; "
                + (stranded == 0 ? "none" : String.format(Locale.ROOT, "%,d", stranded)) + " would be stranded.");
        examples.forEach(example -> terminal.printLine("  " + example));
    }
}
