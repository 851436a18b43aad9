package dev.detent.bench.engine;

import dev.detent.bench.harness.Named;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Times one job. JMH extends this class, and fills its fields before it measures. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class EngineBenchmark {
    @Param("determinize")
    String workload;

    @Param("detent")
    String subject;

    private Job job;
    private Result<?> result;

    @Setup
    public void load() {
        EngineWorkload chosen = Named.find(EngineGroup.WORKLOADS, workload);
        job = chosen.operation()
                .job(
                        Named.find(EngineGroup.SUBJECTS, subject),
                        chosen.problem().get().input());
    }

    /** A job takes milliseconds, so a fixture for each call does not disturb the timing. */
    @Setup(Level.Invocation)
    public void prepare() {
        job.prepare();
    }

    @Benchmark
    public void run() {
        result = job.run();
    }

    /** The answer is made only now, so that the collector does not have to carry it through the timings. */
    @TearDown
    public void check() {
        result.requireSameAs(
                Named.find(EngineGroup.WORKLOADS, workload).problem().get().answer());
    }
}
