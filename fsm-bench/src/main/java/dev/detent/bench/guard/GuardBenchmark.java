package dev.detent.bench.guard;

import dev.detent.bench.harness.Named;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Decides a batch of purchases, and checks how many qualified. JMH extends this class, and fills its fields. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class GuardBenchmark {
    private static final int PURCHASES = 1_024;

    @Param("compare")
    String workload;

    @Param("detent")
    String subject;

    private IntPredicate decision;
    private long expected;

    @Setup
    public void prepare() {
        Purchase[] purchases = Purchase.mixed(PURCHASES);
        expected = subject.equals(GuardSubject.UNGUARDED)
                ? PURCHASES
                : Stream.of(purchases).filter(Purchase::qualifies).count();
        decision = Named.find(GuardSubject.ALL, subject).prepare().apply(purchases);
    }

    @Benchmark
    @OperationsPerInvocation(PURCHASES)
    public void decide() {
        int qualified = 0;
        for (int index = 0; index < PURCHASES; index++) {
            qualified += decision.test(index) ? 1 : 0;
        }
        if (qualified != expected) {
            throw new IllegalStateException(subject + " let " + qualified + " qualify, not " + expected);
        }
    }
}
