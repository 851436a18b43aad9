package dev.detent.bench.guard;

import dev.detent.bench.harness.Group;
import dev.detent.bench.harness.Pace;
import dev.detent.bench.harness.Trial;
import java.util.List;

/** The time and the memory that {@code amount > 1000 && tier == "gold"} takes. */
public final class GuardGroup implements Group {
    @Override
    public String name() {
        return "guard";
    }

    @Override
    public Class<?> benchmark() {
        return GuardBenchmark.class;
    }

    @Override
    public List<Trial> trials() {
        return GuardSubject.ALL.stream()
                .map(subject -> new Trial("compare", subject.name(), Pace.LONG))
                .toList();
    }
}
