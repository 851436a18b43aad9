package dev.detent.internal.verify.search;

import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.table.Macrostep;
import java.util.List;

/** A script that the interpreter has played to its end, with a record for the start and for each stimulus. */
public record ReplayedRun(TestScript script, List<ScriptReplayer.StepRecord> records, Trace trace) {
    public ScriptReplayer.StepRecord last() {
        return records.get(records.size() - 1);
    }

    public List<Macrostep> steps() {
        return ScriptReplayer.steps(records);
    }

    public boolean hasFailed() {
        return last().observation().verdict().equals(Observation.FAILED);
    }
}
