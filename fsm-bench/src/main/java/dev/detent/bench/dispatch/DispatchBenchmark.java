package dev.detent.bench.dispatch;

import dev.detent.bench.harness.Named;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Plays the script on one instance, or on many in turn. JMH extends this class, and fills its fields. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class DispatchBenchmark {
    private static final int EVENTS = 4_096;
    private static final int ORDERS = 1_000_000;

    @Param("order")
    String workload;

    @Param("switch")
    String subject;

    private final OrderEvent[] script = Script.of(EVENTS);
    final Order order = new Order();
    private Consumer<OrderEvent> target;
    private LongPredicate hasTaken;
    private long fired;

    @Setup
    public void start() {
        DispatchSubject library = Named.find(DispatchGroup.SUBJECTS, subject);
        if (workload.equals(ResumingSubject.WORKLOAD)) {
            Orders orders = new Orders(
                    ORDERS, script, ((ResumingSubject) library).resuming(OrderWorkflow.withDistinctActions()));
            target = orders::fire;
            hasTaken = orders::haveTaken;
            return;
        }
        Instance instance = startOne(library);
        target = instance.onEvent();
        hasTaken = events -> order.transitions() == events && instance.state() == OrderState.CREATED;
    }

    private Instance startOne(DispatchSubject library) {
        return switch (workload) {
            case NestedSubject.WORKLOAD -> ((NestedSubject) library).startNested(order);
            case ManyRegions.WORKLOAD -> ManyRegions.start(order);
            default ->
                Feature.ofWorkload(workload)
                        .map(feature -> ((DetentDispatch) library).startWith(feature, order))
                        .orElseGet(() -> library.start(Named.find(DispatchGroup.WORKLOADS, workload), order));
        };
    }

    @Benchmark
    @OperationsPerInvocation(EVENTS)
    public void play() {
        for (OrderEvent event : script) {
            target.accept(event);
        }
        fired += EVENTS;
    }

    @TearDown
    public void check() {
        if (!hasTaken.test(fired)) {
            throw new IllegalStateException(subject + " is not where " + fired + " events lead");
        }
    }
}
