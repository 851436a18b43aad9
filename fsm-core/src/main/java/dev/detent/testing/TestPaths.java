package dev.detent.testing;

import dev.detent.Workflow;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.simulate.Simulator;
import dev.detent.internal.verify.coverage.TransitionCoverage;
import java.util.List;

/**
 * A few runs that together take every transition of a workflow, for driving your own actions through all of them.
 *
 * <pre>{@code
 * @TestFactory
 * Stream<DynamicTest> everyTransition() {
 *     return TestPaths.of(orders).paths().stream()
 *             .map(path -> dynamicTest(path.toString(), () -> path.play(new Order())));
 * }
 * }</pre>
 */
public final class TestPaths<S, C> {
    private final List<TestPath<S, C>> paths;
    private final List<String> missed;

    private TestPaths(CompiledWorkflow<S, ?, C> workflow) {
        TransitionCoverage coverage = TransitionCoverage.of(workflow.compilation(), workflow.limits());
        Simulator<S, ?, C> stage =
                new Simulator<>(workflow.compilation().table(), workflow.bindings(), workflow.rules());
        paths = coverage.paths().stream()
                .map(path -> new TestPath<>(stage, path))
                .toList();
        missed = coverage.missed();
    }

    /** Finds the runs. No Java of the workflow's runs yet. */
    public static <S, C> TestPaths<S, C> of(Workflow<S, ?, C> workflow) {
        return new TestPaths<>(CompiledWorkflow.of(workflow));
    }

    /** The runs, each from the start of a new instance. */
    public List<TestPath<S, C>> paths() {
        return paths;
    }

    /** The transitions that no path takes, each in words. */
    public List<String> missed() {
        return missed;
    }
}
