package dev.detent.bench.load;

import dev.detent.Workflow;
import dev.detent.bench.harness.Named;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Times the way from a text to a workflow that can run. JMH extends this class, and fills its fields. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class LoadBenchmark {
    @Param("10000-states")
    String workload;

    @Param("detent")
    String subject;

    private String yaml;

    /** The result is checked here and not after the timings, where its garbage would be counted with theirs. */
    @Setup
    public void generate() {
        LoadWorkload generated = Named.find(LoadGroup.WORKLOADS, workload);
        yaml = generated.yaml();
        generated.check(load());
    }

    @Benchmark
    public Workflow<String, String, Void> load() {
        return ApprovalChain.load(yaml);
    }
}
