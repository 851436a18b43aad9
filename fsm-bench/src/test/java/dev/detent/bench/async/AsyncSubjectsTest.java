package dev.detent.bench.async;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AsyncSubjectsTest {
    static List<AsyncSubject> subjects() {
        return AsyncGroup.SUBJECTS;
    }

    @ParameterizedTest
    @MethodSource("subjects")
    void everyGateGetsItsEventsInOrder(AsyncSubject subject) {
        Map<String, Gate> gates = Map.of("a", new Gate(), "b", new Gate());
        AsyncSubject.Running running = subject.start(gates);

        var replies = IntStream.range(0, 500)
                .boxed()
                .flatMap(number -> gates.keySet().stream().map(id -> running.flip(id, number)))
                .toArray(CompletableFuture<?>[]::new);
        CompletableFuture.allOf(replies).join();
        running.stop();

        assertThat(gates.values()).allMatch(gate -> gate.passedInOrder(500));
    }

    @Test
    void aGateNoticesDisorder() {
        Gate gate = new Gate();
        IntStream.of(1, 0).forEach(gate::pass);

        assertThat(gate.passedInOrder(2)).isFalse();
    }
}
