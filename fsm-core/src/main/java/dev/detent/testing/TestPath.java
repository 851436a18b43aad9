package dev.detent.testing;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.InstanceView;
import dev.detent.Outcome;
import dev.detent.Run;
import dev.detent.StepFailedException;
import dev.detent.internal.simulate.SimulatedInstance;
import dev.detent.internal.simulate.Simulator;
import dev.detent.internal.table.Stimulus;
import dev.detent.internal.table.Table;
import dev.detent.internal.verify.coverage.TransitionCoverage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of the runs that {@link TestPaths} has found. {@code toString()} gives the run's steps and values. */
public final class TestPath<S, C> {
    private final Simulator<S, ?, C> simulator;
    private final TransitionCoverage.Path path;

    TestPath(Simulator<S, ?, C> simulator, TransitionCoverage.Path path) {
        this.simulator = simulator;
        this.path = path;
    }

    /** Returns the steps and values that {@link #play} takes. */
    public Run run() {
        return path.trace();
    }

    /**
     * Plays the run with the workflow's own actions, and waits for those that are async. Java guards, context fields,
     * tasks and the clock are simulated to behave as the run needs. Listeners and meters are not notified.
     *
     * @return the instance at the end of the run
     * @throws StepFailedException if an action throws
     * @throws AssertionError if an action raises an event that makes the instance leave the run
     */
    public InstanceView<S, C> play(C context) {
        return playWith(context);
    }

    /** Plays the run of a workflow that has no context. */
    public InstanceView<S, C> play() {
        return playWith(null);
    }

    private InstanceView<S, C> playWith(@Nullable C context) {
        synchronized (simulator) {
            SimulatedInstance<S, ?, C> instance = simulator.prepare(path.trace(), context, step -> {});
            instance.start();
            requireRow(instance, 0, "the start");
            List<Stimulus> stimuli = path.script().stimuli();
            for (int i = 0; i < stimuli.size(); i++) {
                instance.take(stimuli.get(i)).ifPresent(Outcome::orThrow);
                requireRow(instance, i + 1, "step " + (i + 1) + ", " + stimuli.get(i));
            }
            return instance.interpreter();
        }
    }

    private void requireRow(SimulatedInstance<S, ?, C> instance, int stepRecord, String after) {
        int expected = path.rows().get(stepRecord);
        if (instance.row() != expected) {
            Table table = simulator.linkedWorkflow().table();
            throw new AssertionError("after " + after + ", the instance is in " + quote(table.describe(instance.row()))
                    + ", not " + quote(table.describe(expected)));
        }
    }

    @Override
    public String toString() {
        String run = path.trace().toString();
        return run.isEmpty() ? "(start)" : run;
    }
}
