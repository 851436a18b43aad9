package dev.detent.bench.dispatch;

import dev.detent.bench.harness.Named;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Plays the script on one instance. JMH extends this class, and fills its fields before it measures. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class DispatchBenchmark {
    private static final int EVENTS = 4_096;

    @Param("order")
    String workload;

    @Param("switch")
    String subject;

    private final OrderEvent[] script = Script.of(EVENTS);
    final Order order = new Order();
    private Instance instance;
    private long fired;

    @Setup
    public void start() {
        DispatchSubject library = Named.find(DispatchGroup.SUBJECTS, subject);
        instance = workload.equals(NestedSubject.WORKLOAD)
                ? ((NestedSubject) library).startNested(order)
                : library.start(Named.find(DispatchGroup.WORKLOADS, workload), order);
    }

    @Benchmark
    @OperationsPerInvocation(EVENTS)
    public void play() {
        for (OrderEvent event : script) {
            instance.fire(event);
        }
        fired += EVENTS;
    }

    @TearDown
    public void check() {
        if (order.transitions() != fired || instance.state() != OrderState.CREATED) {
            throw new IllegalStateException("%s took %d of %d events, and ended in %s"
                    .formatted(subject, order.transitions(), fired, instance.state()));
        }
    }
}
