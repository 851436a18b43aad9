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
 * What a new version of a workflow would make of the instances in a store. Each snapshot is restored on it, in memory,
 * so an instance is counted as stranded whatever the cause: its state, its data, its history or a held event.
 */
final class MigrationDryRun {
    private static final int MAX_EXAMPLES = 3;

    private final String workflow;
    private final Map<String, Long> byState;
    private final InstanceFactory<String> next;
    private final List<String> examples = new ArrayList<>();
    private long stored;
    private long stranded;

    private MigrationDryRun(InstanceQueries catalog, String workflow, Compilation successor) {
        this.workflow = workflow;
        byState = new TreeMap<>(catalog.counts(workflow));
        next = Simulator.withoutJava(successor.definition(), successor.table(), action -> {})
                .positions();
        StoreReader.<StoredInstance>pages((limit, after) -> catalog.all(workflow, limit, after), page -> {
            page.forEach(this::count);
            return true;
        });
    }

    static MigrationDryRun take(String url, String workflow, Compilation successor) {
        return StoreReader.read(
                url, catalog -> new MigrationDryRun(catalog, SqlText.name("the workflow", workflow), successor));
    }

    private void count(StoredInstance instance) {
        stored++;
        try {
            next.restore(instance.snapshot(), instance.id());
        } catch (RestoreException misfit) {
            if (stranded++ < MAX_EXAMPLES) {
                examples.add(quote(instance.id()) + ": " + misfit.getMessage());
            }
        }
    }

    boolean strandsAny() {
        return stranded > 0;
    }

    void addTo(JsonObject object) {
        object.with("instances", byState).with("storedInstances", stored).with("strandedInstances", stranded);
    }

    void say(Terminal terminal) {
        terminal.say("");
        if (stored > 0) {
            List<List<String>> rows = byState.entrySet().stream()
                    .map(state -> List.of(state.getKey(), state.getValue().toString()))
                    .toList();
            ColumnLayout.table(List.of("Stored state", "Instances"), rows).forEach(terminal::say);
        }
        terminal.say("The store has " + MessageText.count(stored, "instance") + " of " + quote(workflow) + "; "
                + (stranded == 0 ? "none" : String.format(Locale.ROOT, "%,d", stranded)) + " would be stranded.");
        examples.forEach(example -> terminal.say("  " + example));
    }
}
