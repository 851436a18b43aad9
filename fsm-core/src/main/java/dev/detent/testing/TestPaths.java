package dev.detent.testing;

import dev.detent.Workflow;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.simulate.Simulator;
import dev.detent.internal.step.RuleEnforcer;
import dev.detent.internal.verify.coverage.TransitionCoverage;
import dev.detent.internal.verify.rules.ProvenRuleEnforcer;
import java.util.List;

/**
 * A few runs that together take every transition of a workflow. Use them to test your own actions on all the
 * transitions.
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
        RuleEnforcer rules =
                new ProvenRuleEnforcer(workflow.compilation().running(coverage.table()), workflow.limits());
        Simulator<S, ?, C> simulator = new Simulator<>(coverage.table(), workflow.bindings(), rules);
        paths = coverage.paths().stream()
                .map(path -> new TestPath<>(simulator, path))
                .toList();
        missed = coverage.missed();
    }

    /** Finds the runs for a workflow, without running any of the workflow's Java code. */
    public static <S, C> TestPaths<S, C> of(Workflow<S, ?, C> workflow) {
        return new TestPaths<>(CompiledWorkflow.of(workflow));
    }

    /** Returns the runs, each of which begins with the start of a new instance. */
    public List<TestPath<S, C>> paths() {
        return paths;
    }

    /** Returns a description of each transition that no path takes. */
    public List<String> missed() {
        return missed;
    }
}
