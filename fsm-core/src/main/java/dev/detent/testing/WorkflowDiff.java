package dev.detent.testing;

import static java.util.stream.Collectors.joining;

import dev.detent.Run;
import dev.detent.Workflow;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.verify.diff.Difference;
import dev.detent.internal.verify.diff.MigrationAnalysis;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a change to a workflow does: to its behaviour, and to the instances that are stored.
 *
 * <pre>{@code
 * WorkflowDiff diff = WorkflowDiff.between(released, current);
 * assertTrue(diff.keepsInstances(), diff::toString);
 * }</pre>
 */
public final class WorkflowDiff {
    private final Difference difference;
    private final MigrationAnalysis migration;

    private WorkflowDiff(CompiledWorkflow<?, ?, ?> old, CompiledWorkflow<?, ?, ?> next) {
        difference = Difference.between(old.compilation(), next.compilation(), next.limits());
        migration = MigrationAnalysis.of(old.compilation(), next.compilation());
    }

    /** Compares two workflows by the names of their events, guards and actions. No Java of theirs runs. */
    public static WorkflowDiff between(Workflow<?, ?, ?> old, Workflow<?, ?, ?> next) {
        return new WorkflowDiff(CompiledWorkflow.of(old), CompiledWorkflow.of(next));
    }

    /**
     * Whether it is proven that no run tells them apart, though states may have been renamed, merged or reordered.
     * Guards and actions count as observers: they must be called with the same event, payload and data, and be told the
     * same states, apart from renamings.
     */
    public boolean isEquivalent() {
        return difference.equivalent();
    }

    /** The shortest run on which they differ, with the values that either needs; empty if none was found. */
    public Optional<Run> run() {
        return difference.run().map(Run.class::cast);
    }

    /**
     * Whether every instance that the old workflow stored restores whole on the new one: with its states, its data, and
     * the payloads of its deferred events and task results.
     */
    public boolean keepsInstances() {
        return migration.isSafe() && migration.remarks(difference).isEmpty();
    }

    /** For each old state that is not stranded, its name in the new workflow. */
    public Map<String, String> successors() {
        return migration.successors();
    }

    /** The old states, and combinations of them such as <code>{A, B}</code>, in which an instance would not restore. */
    public List<String> stranded() {
        return migration.stranded();
    }

    /**
     * The data fields that a stored instance may not fit: new ones with no default, those that allow less, and those
     * that are gone.
     */
    public List<String> unfitFields() {
        return migration.data().all();
    }

    @Override
    public String toString() {
        return run().map(run -> "after " + run.steps() + ", ").orElse("")
                + difference.summary()
                + (stranded().isEmpty() ? "" : "; stranded: " + MessageText.list(stranded()))
                + (unfitFields().isEmpty() ? "" : "; fields that may not fit: " + MessageText.list(unfitFields()))
                + migration.remarks(difference).stream()
                        .map(obstacle -> "; " + obstacle)
                        .collect(joining());
    }
}
