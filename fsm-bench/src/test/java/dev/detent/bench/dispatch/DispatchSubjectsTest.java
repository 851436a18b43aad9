package dev.detent.bench.dispatch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DispatchSubjectsTest {
    private final Order order = new Order();

    static Stream<Arguments> trials() {
        return DispatchGroup.WORKLOADS.stream()
                .flatMap(workflow -> DispatchGroup.SUBJECTS.stream()
                        .map(subject -> argumentSet(workflow.name() + ", " + subject.name(), workflow, subject)));
    }

    @ParameterizedTest
    @MethodSource("trials")
    void followsTheWorkflowEventByEvent(OrderWorkflow workflow, DispatchSubject subject) {
        Instance instance = subject.start(workflow, order);
        Set<OrderTransition> taken = new HashSet<>();

        for (OrderEvent event : Script.of(64)) {
            OrderTransition expected = workflow.transitions().stream()
                    .filter(transition -> transition.from() == instance.state() && transition.event() == event)
                    .findFirst()
                    .orElseThrow();
            instance.fire(event);
            assertThat(instance.state()).isEqualTo(expected.to());
            taken.add(expected);
        }

        assertThat(instance.state()).isEqualTo(OrderState.CREATED);
        assertThat(order.transitions()).isEqualTo(64);
        assertThat(taken).containsExactlyInAnyOrderElementsOf(workflow.transitions());
    }

    @ParameterizedTest
    @MethodSource("trials")
    void staysPutWhenTheGuardOrTheStateRefuses(OrderWorkflow workflow, DispatchSubject subject) {
        Instance instance = subject.start(workflow, order);
        order.sellOut();

        instance.fire(OrderEvent.PAY);
        instance.fire(OrderEvent.DELIVER);

        assertThat(instance.state()).isEqualTo(OrderState.CREATED);
        assertThat(order.transitions()).isZero();
    }

    @ParameterizedTest
    @MethodSource("dev.detent.bench.dispatch.DispatchGroup#nestedSubjects")
    void theNestedOrderFollowsTheFlatOne(NestedSubject subject) {
        Instance nested = subject.startNested(order);
        Instance flat = new SwitchDispatch().start(OrderWorkflow.withOneAction(), new Order());

        for (OrderEvent event : Script.of(64)) {
            nested.fire(event);
            flat.fire(event);
            assertThat(nested.state()).isEqualTo(flat.state());
        }
        assertThat(order.transitions()).isEqualTo(64);
    }

    @ParameterizedTest
    @MethodSource("dev.detent.bench.dispatch.DispatchGroup#resumingSubjects")
    void eachResumedOrderFollowsTheScript(ResumingSubject subject) {
        OrderEvent[] script = Script.of(16);
        Orders orders = new Orders(20, script, subject.resuming(OrderWorkflow.withDistinctActions()));

        IntStream.range(0, 160).forEach(i -> orders.fire(script[i % script.length]));

        assertThat(orders.haveTaken(160)).isTrue();
        assertThat(orders.haveTaken(159)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"timer", "set", "identified", "listener", "mixed", "regions-50"})
    void eachOfDetentsOwnWorkloadsTakesEveryEvent(String workload) {
        DispatchBenchmark benchmark = new DispatchBenchmark();
        benchmark.workload = workload;
        benchmark.subject = "detent";
        benchmark.start();

        benchmark.play();

        assertThatNoException().isThrownBy(benchmark::check);
    }

    @Test
    void theWorkloadsDifferInHowManyActionClassesTheyHave() {
        assertThat(actionClasses(OrderWorkflow.withOneAction())).isEqualTo(1);
        assertThat(actionClasses(OrderWorkflow.withDistinctActions())).isEqualTo(7);
    }

    @Test
    void theBenchmarkRejectsAMiscount() {
        DispatchBenchmark benchmark = new DispatchBenchmark();
        benchmark.workload = "order";
        benchmark.subject = "switch";
        benchmark.start();
        benchmark.play();
        assertThatNoException().isThrownBy(benchmark::check);

        benchmark.order.count();

        assertThatIllegalStateException()
                .isThrownBy(benchmark::check)
                .withMessageContaining("not where 4096 events lead");
    }

    private static long actionClasses(OrderWorkflow workflow) {
        return workflow.transitions().stream()
                .map(transition -> transition.action().getClass())
                .distinct()
                .count();
    }
}
