package dev.detent.bench.startup;

import dev.detent.bench.harness.Named;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Runs a program to its end, and checks what it printed. JMH extends this class, and fills its fields. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class StartupBenchmark {
    @Param("check")
    String workload;

    @Param("detent")
    String subject;

    private Program program;

    /** The first call of {@code ./fsm} may build it. */
    @Setup
    public void prepare() throws IOException, InterruptedException {
        program = Named.find(Program.ALL, subject);
        program.run();
    }

    @Benchmark
    public void run() throws IOException, InterruptedException {
        program.run();
    }
}
