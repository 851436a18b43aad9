package dev.detent.bench.durable;

import dev.detent.bench.harness.Named;
import java.io.IOException;
import java.sql.SQLException;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Sends an event each to orders from all over the table. JMH extends this class, and fills its fields. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class DurableBenchmark {
    private static final int EVENTS = 500;

    /** A prime, so that stepping by it visits every order before any comes again. */
    private static final long STRIDE = 7_919;

    @Param("sqlite")
    String workload;

    @Param("detent")
    String subject;

    private Scratch database;
    private DurableSubject.Running running;
    private int orders;
    private long sent;

    @Setup
    public void start() throws IOException, SQLException {
        DurableWorkload chosen = Named.find(DurableGroup.WORKLOADS, workload);
        orders = chosen.orders();
        database = new Scratch(chosen.onPostgres());
        running = Named.find(DurableGroup.SUBJECTS, subject).start(database, orders);
    }

    @Benchmark
    @OperationsPerInvocation(EVENTS)
    public void send() throws SQLException {
        running.run(LongStream.range(sent, sent + EVENTS)
                .mapToObj(n -> new DurableSubject.Event(Long.toString(n * STRIDE % orders), (int) (n / orders)))
                .toList());
        sent += EVENTS;
    }

    @TearDown
    public void check() throws IOException, SQLException {
        try (Scratch closing = database) {
            if (!running.stopAndCheck(sent)) {
                throw new IllegalStateException(subject + " lost events in " + closing.pool);
            }
        }
    }
}
