package dev.detent.bench.startup;

import dev.detent.bench.harness.Group;
import dev.detent.bench.harness.Pace;
import dev.detent.bench.harness.Trial;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The time from the start of a process to its end. */
public final class StartupGroup implements Group {
    @Override
    public String name() {
        return "startup";
    }

    @Override
    public Class<?> benchmark() {
        return StartupBenchmark.class;
    }

    @Override
    public List<Trial> trials() {
        return Program.ALL.stream()
                .map(program -> new Trial("check", program.name(), Pace.LONG))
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
