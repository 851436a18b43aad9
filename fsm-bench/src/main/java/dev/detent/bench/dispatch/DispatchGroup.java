package dev.detent.bench.dispatch;

import dev.detent.bench.harness.Group;
import dev.detent.bench.harness.Pace;
import dev.detent.bench.harness.Trial;
import java.util.List;
import java.util.stream.Stream;

/** The time and the memory that one event takes, on one thread. */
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
        return Stream.of(
                        WORKLOADS.stream().flatMap(workload -> trials(workload.name(), SUBJECTS.stream())),
                        trials(NestedSubject.WORKLOAD, nestedSubjects()),
                        trials(ResumingSubject.WORKLOAD, resumingSubjects()),
                        Stream.concat(
                                        Stream.of(Feature.values()).map(Feature::workload),
                                        Stream.of(ManyRegions.WORKLOAD))
                                .map(workload -> new Trial(workload, "detent", Pace.STEADY)))
                .flatMap(trials -> trials)
                .toList();
    }

    private static Stream<Trial> trials(String workload, Stream<? extends DispatchSubject> subjects) {
        return subjects.map(subject -> new Trial(workload, subject.name(), Pace.STEADY));
    }

    static Stream<ResumingSubject> resumingSubjects() {
        return SUBJECTS.stream().filter(ResumingSubject.class::isInstance).map(ResumingSubject.class::cast);
    }

    static Stream<NestedSubject> nestedSubjects() {
        return SUBJECTS.stream().filter(NestedSubject.class::isInstance).map(NestedSubject.class::cast);
    }
}
