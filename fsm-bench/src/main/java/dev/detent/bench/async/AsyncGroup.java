package dev.detent.bench.async;

import dev.detent.bench.harness.Group;
import dev.detent.bench.harness.Pace;
import dev.detent.bench.harness.Trial;
import java.util.List;

/** The time for an event when one thread sends to 10,000 ids, and a pool of two runs them. */
public final class AsyncGroup implements Group {
    static final int THREADS = 2;
    static final List<AsyncSubject> SUBJECTS = List.of(new DetentAsync(), new ChainAsync(), new PekkoAsync());

    @Override
    public String name() {
        return "async";
    }

    @Override
    public Class<?> benchmark() {
        return AsyncBenchmark.class;
    }

    @Override
    public List<Trial> trials() {
        return SUBJECTS.stream()
                .map(subject -> new Trial("keyed", subject.name(), Pace.LONG))
                .toList();
    }
}
