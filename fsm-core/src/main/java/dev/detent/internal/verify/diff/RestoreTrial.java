package dev.detent.internal.verify.diff;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.RestoreException;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.simulate.Simulator;
import dev.detent.internal.step.InstanceFactory;
import java.util.ArrayList;
import java.util.List;

/**
 * Restores snapshots in memory on a new version of a workflow, and counts those that fail. An instance therefore counts
 * as stranded whatever the cause: its state, its data, its history or a deferred event. This class is not thread-safe.
 */
public final class RestoreTrial {
    private static final int MAX_EXAMPLES = 3;

    private final InstanceFactory<String> instanceFactory;
    private final List<String> examples = new ArrayList<>();
    private long tried;
    private long stranded;

    public RestoreTrial(Compilation newVersion) {
        instanceFactory = Simulator.withoutJava(newVersion.definition(), newVersion.table(), action -> {})
                .instanceFactory();
    }

    public void restore(String id, String snapshot) {
        tried++;
        try {
            instanceFactory.restore(snapshot, id);
        } catch (RestoreException failure) {
            if (stranded++ < MAX_EXAMPLES) {
                examples.add(quote(id) + ": " + failure.getMessage());
            }
        }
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
