package dev.detent.bench.load;

import dev.detent.Workflow;
import dev.detent.bench.harness.Named;

/** A generated workflow to load. */
interface LoadWorkload extends Named {
    String yaml();

    /** Throws {@link IllegalStateException} unless the loaded workflow behaves as the text says. */
    void check(Workflow<String, String, Void> workflow);
}
