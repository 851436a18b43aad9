package dev.detent.bench.kafka;

import dev.detent.bench.harness.Group;
import dev.detent.bench.harness.Pace;
import dev.detent.bench.harness.Trial;
import java.util.List;

/**
 * The time for an event, from its producer to a read-committed consumer of its outcome, with one stream thread kept
 * busy. The broker and both clients run in the same JVM, so their work is in the score.
 */
public final class KafkaGroup implements Group {
    static final List<KafkaSubject> SUBJECTS = List.of(new ByHand(), new DetentStreams());

    @Override
    public String name() {
        return "kafka";
    }

    @Override
    public Class<?> benchmark() {
        return KafkaBenchmark.class;
    }

    @Override
    public List<Trial> trials() {
        return SUBJECTS.stream()
                .map(subject -> new Trial("exactly-once", subject.name(), Pace.SLOW_TO_WARM))
                .toList();
    }

    @Override
    public boolean measuresAllocation() {
        return false;
    }
}
