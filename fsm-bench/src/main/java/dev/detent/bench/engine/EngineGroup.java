package dev.detent.bench.engine;

import dev.detent.bench.engine.EngineWorkload.Operation;
import dev.detent.bench.harness.Group;
import dev.detent.bench.harness.Trial;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The time to determinize or minimize one large automaton. */
public final class EngineGroup implements Group {
    static final List<EngineWorkload> WORKLOADS = List.of(
            new EngineWorkload("determinize", Operation.DETERMINIZE, () -> Problem.nthSymbolFromTheEnd(16)),
            new EngineWorkload("minimize-random", Operation.MINIMIZE, () -> Problem.twoCopies(100_000, 8)),
            new EngineWorkload("minimize-chain", Operation.MINIMIZE, () -> Problem.chain(100_000)));

    static final List<EngineSubject> SUBJECTS =
            List.of(new DetentEngine(), new AutomataLibEngine(), new LuceneEngine(), new BricsEngine());

    @Override
    public String name() {
        return "engine";
    }

    @Override
    public Class<?> benchmark() {
        return EngineBenchmark.class;
    }

    @Override
    public List<Trial> trials() {
        return WORKLOADS.stream()
                .flatMap(workload -> SUBJECTS.stream()
                        .map(subject -> new Trial(workload.name(), subject.name(), subject.pace(workload))))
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
