package dev.detent.async;

import static dev.detent.async.Fixture.result;
import static dev.detent.async.Fixture.whyUndelivered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.Outcome;
import dev.detent.async.UndeliveredException.Why;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A runtime keeps a bounded number of finished instances. */
class FinishedInstancesTest {
    private static CompletableFuture<?> finish(AsyncRuntime<String, String, Void> runtime, String id) {
        runtime.start(id);
        return runtime.send(id, "cancel");
    }

    @Test
    void keepsTheLatestTenThousandByDefaultAndEveryUnfinishedOne() {
        var registry = new SimpleMeterRegistry();
        var runtime = Fixture.started(
                AsyncRuntime.builder(Fixture.draft().metrics(registry).compile())
                        .executor(Runnable::run),
                "open");

        IntStream.range(0, 25_000).forEach(id -> finish(runtime, "i" + id));

        assertThat(runtime.size()).isEqualTo(10_001);
        assertThat(registry.get("fsm.instances").gauges().stream()
                        .mapToDouble(Gauge::value)
                        .sum())
                .isEqualTo(10_001);
        assertThat(result(runtime.states("open"))).containsExactly("New");
        assertThat(result(runtime.snapshot("i15000"))).contains("Canceled");
        assertThat(result(runtime.send("i24999", "pay"))).isInstanceOf(Outcome.Refused.class);
        assertThat(whyUndelivered(runtime.start("i24999"))).isEqualTo(Why.ID_IN_USE);
        assertThat(whyUndelivered(runtime.states("i14999"))).isEqualTo(Why.UNKNOWN_ID);
    }

    @Test
    void evictsTheFinishedInstanceThatWasCalledLongestAgo() {
        var runtime = Fixture.builder().executor(Runnable::run).keepFinished(2).build();
        finish(runtime, "a");
        finish(runtime, "b");

        runtime.states("a");
        finish(runtime, "c");

        assertThat(result(runtime.states("a"))).containsExactly("Canceled");
        assertThat(whyUndelivered(runtime.states("b"))).isEqualTo(Why.UNKNOWN_ID);
    }

    @Test
    void countsAnInstanceThatIsRestoredAsFinishedAndNotOneThatWasEvicted() {
        var runtime = Fixture.builder().executor(Runnable::run).keepFinished(2).build();
        finish(runtime, "a");
        finish(runtime, "b");

        String snapshot = result(runtime.evict("b"));
        runtime.start("b");
        runtime.restore("c", snapshot);
        assertThat(runtime.size()).isEqualTo(3);

        runtime.resume("d", "Done");
        assertThat(whyUndelivered(runtime.states("a"))).isEqualTo(Why.UNKNOWN_ID);
        assertThat(result(runtime.states("b"))).containsExactly("New");
    }

    @Test
    void answersCallsThatWaitForAnInstanceWhichIsDisplacedOnAnotherThread() {
        try (var runtime = Fixture.builder().keepFinished(3).build()) {
            var answers = IntStream.range(0, 20_000)
                    .mapToObj(id -> {
                        CompletableFuture<Void> gate = new CompletableFuture<>();
                        runtime.start("i" + id);
                        runtime.send("i" + id, "wait", gate);
                        runtime.send("i" + id, "cancel");
                        var states = runtime.states("i" + id);
                        gate.complete(null);
                        return states;
                    })
                    .toList();

            assertThat(answers).allMatch(states -> result(states).equals(List.of("Canceled")));
            await().atMost(Fixture.PATIENCE).until(() -> runtime.size() == 3);
        }
    }
}
