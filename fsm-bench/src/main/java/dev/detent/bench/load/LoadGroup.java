package dev.detent.bench.load;

import dev.detent.bench.harness.Group;
import dev.detent.bench.harness.Pace;
import dev.detent.bench.harness.Trial;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The time and the memory that loading takes, for a workflow and for one ten times its size. */
public final class LoadGroup implements Group {
    static final ApprovalChain SMALL = new ApprovalChain(10_000);
    static final ApprovalChain LARGE = new ApprovalChain(100_000);

    @Override
    public String name() {
        return "load";
    }

    @Override
    public Class<?> benchmark() {
        return LoadBenchmark.class;
    }

    @Override
    public List<Trial> trials() {
        return List.of(
                new Trial(SMALL.name(), "detent", Pace.STEADY), new Trial(LARGE.name(), "detent", Pace.FEW_SHOTS));
    }

    @Override
    public TimeUnit unit() {
        return TimeUnit.MILLISECONDS;
    }
}
