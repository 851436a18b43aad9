package dev.detent.bench.durable;

import dev.detent.bench.harness.Group;
import dev.detent.bench.harness.Pace;
import dev.detent.bench.harness.Trial;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The time from a parent's start to its end, for a number of children and for ten times as many. */
public final class ChildrenGroup implements Group {
    static final List<String> SUBJECTS = List.of("sync", "async", "sqlite", "postgres");

    @Override
    public String name() {
        return "children";
    }

    @Override
    public Class<?> benchmark() {
        return ChildrenBenchmark.class;
    }

    @Override
    public List<Trial> trials() {
        return Stream.of("1000", "10000")
                .flatMap(children -> SUBJECTS.stream()
                        .map(subject ->
                                new Trial(children, subject, subject.endsWith("sync") ? Pace.STEADY : Pace.FEW_SHOTS)))
                .toList();
    }

    @Override
    public TimeUnit unit() {
        return TimeUnit.MILLISECONDS;
    }

    @Override
    public boolean measuresAllocation() {
        return false;
    }
}
