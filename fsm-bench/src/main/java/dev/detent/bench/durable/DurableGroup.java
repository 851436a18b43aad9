package dev.detent.bench.durable;

import dev.detent.bench.harness.Group;
import dev.detent.bench.harness.Pace;
import dev.detent.bench.harness.Trial;
import java.util.List;

/**
 * The time for a committed event, from one thread, with a thousand stored orders; and for an event and a poll with a
 * million. All subjects have the same pool and the same durability.
 */
public final class DurableGroup implements Group {
    static final List<DurableWorkload> WORKLOADS = List.of(
            new DurableWorkload("sqlite", false, 1_000),
            new DurableWorkload("postgres", true, 1_000),
            new DurableWorkload("sqlite-million", false, 1_000_000),
            new DurableWorkload("postgres-million", true, 1_000_000));

    static final List<DurableSubject> SUBJECTS =
            List.of(new ByHand(), DetentStore.BLOCKING, DetentStore.WITH_ACTION, DetentStore.BATCHED, DetentStore.POLL);

    @Override
    public String name() {
        return "durable";
    }

    @Override
    public Class<?> benchmark() {
        return DurableBenchmark.class;
    }

    @Override
    public List<Trial> trials() {
        List<DurableSubject> atScale = SUBJECTS.stream()
                .filter(subject -> !subject.equals(DetentStore.BATCHED) && !subject.equals(DetentStore.WITH_ACTION))
                .toList();
        return WORKLOADS.stream()
                .flatMap(workload -> (workload.orders() > 1_000 ? atScale : SUBJECTS)
                        .stream().map(subject -> new Trial(workload.name(), subject.name(), Pace.STEADY)))
                .toList();
    }

    @Override
    public boolean measuresAllocation() {
        return false;
    }
}
