package dev.detent.bench.dispatch;

import dev.detent.bench.harness.Group;
import dev.detent.bench.harness.Pace;
import dev.detent.bench.harness.Trial;
import java.util.List;
import java.util.stream.Stream;

/** The time and the memory that one event takes, on one instance and one thread. */
public final class DispatchGroup implements Group {
    static final List<OrderWorkflow> WORKLOADS =
            List.of(OrderWorkflow.withOneAction(), OrderWorkflow.withDistinctActions());

    static final List<DispatchSubject> SUBJECTS = List.of(
            new DetentDispatch("detent", false),
            new DetentDispatch("detent-metrics", true),
            new SwitchDispatch(),
            new Stateless4jDispatch(),
            new ColaDispatch(),
            new SquirrelDispatch(),
            new SpringDispatch());

    @Override
    public String name() {
        return "dispatch";
    }

    @Override
    public Class<?> benchmark() {
        return DispatchBenchmark.class;
    }

    @Override
    public List<Trial> trials() {
        Stream<Trial> flat = WORKLOADS.stream()
                .flatMap(workload ->
                        SUBJECTS.stream().map(subject -> new Trial(workload.name(), subject.name(), Pace.STEADY)));
        return Stream.concat(
                        flat,
                        nestedSubjects().map(subject -> new Trial(NestedSubject.WORKLOAD, subject.name(), Pace.STEADY)))
                .toList();
    }

    static Stream<NestedSubject> nestedSubjects() {
        return SUBJECTS.stream().filter(NestedSubject.class::isInstance).map(NestedSubject.class::cast);
    }
}
